import type { Request } from 'express';
import { pathOf } from '../routes/route-template.ts';

/** The whole path, so that `/search/health` cannot pass for one. */
const HEALTH_PATH = /^(?:\/api)?\/(?:healthz?|health-?check|readyz?|readiness|livez|liveness|health\/\w+)\/?$/;

const MAX_PER_SECOND = 10;

/**
 * Lets health checks past a shed, because a platform removes or restarts an instance that fails them. Anyone can ask
 * for these paths, so only a few requests pass each second, and none that a proxy has forwarded for a caller.
 */
export class HealthChecks {
  #secondEndsAt = -Infinity;
  #passed = 0;

  mayPass(req: Request, now: number): boolean {
    const isRead = req.method === 'GET' || req.method === 'HEAD';
    if (!isRead || req.headers['x-forwarded-for'] !== undefined || !HEALTH_PATH.test(pathOf(req))) return false;
    if (now >= this.#secondEndsAt) [this.#secondEndsAt, this.#passed] = [now + 1000, 0];
    return ++this.#passed <= MAX_PER_SECOND;
  }
}
