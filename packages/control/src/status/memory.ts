import { getHeapStatistics } from 'node:v8';
import type { MemoryUse } from '@muruna/core';

function residentBytes(): number | null {
  try {
    return process.memoryUsage.rss();
  } catch {
    // Linux gives it in a file, and a process in trouble may have no descriptor left.
    return null;
  }
}

export function memoryUse(): MemoryUse {
  const { used_heap_size: heapBytes, heap_size_limit: heapLimitBytes } = getHeapStatistics();
  return { residentBytes: residentBytes(), heapBytes, heapLimitBytes };
}
