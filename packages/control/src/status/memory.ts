import { getHeapStatistics } from 'node:v8';
import { HEAP_LIMIT, type MemoryUse } from '@muruna/core';

function residentBytes(): number | null {
  try {
    return process.memoryUsage.rss();
  } catch {
    // Linux gives it in a file, and a process in trouble may have no descriptor left.
    return null;
  }
}

export function memoryUse(): MemoryUse {
  return { residentBytes: residentBytes(), heapBytes: getHeapStatistics().used_heap_size, heapLimitBytes: HEAP_LIMIT };
}
