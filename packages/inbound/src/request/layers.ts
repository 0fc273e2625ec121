import { isPromise } from 'node:util/types';
import type { NextFunction, Request, Response } from 'express';
import type { Layer } from '../routes/mount-pattern.ts';
import { type App, stackOf } from '../routes/mount-template.ts';
import { enterMount } from '../routes/route-template.ts';
import type { Handler } from './handler.ts';

// Express 4 has no way to tell that a handler threw or returned, and an error handler of ours would come after the
// application's. So the two methods through which a router calls each of its layers are wrapped, once for each copy of
// Express. A request that Muruna does not follow passes straight through them.

const HANDLER = Symbol('muruna.handler');

type Followed = Request & { [HANDLER]?: Handler };
type Handle = (req: Followed, res: Response, next: NextFunction) => unknown;
type HandleError = (error: unknown, ...rest: Parameters<Handle>) => unknown;

const wrapped = new WeakSet<object>();
const standIns = new WeakMap<Layer, Layer>();

/** Tells `handler` of each layer that the request enters from now on. */
export function followLayers(req: Request, handler: Handler): void {
  (req as Followed)[HANDLER] = handler;
  if (req.app) wrapLayersOf(stackOf(req.app as unknown as App));
}

function wrapLayersOf(stack: Layer[] | undefined): void {
  const prototype = Object.getPrototypeOf(stack?.[0] ?? {});
  if (wrapped.has(prototype)) return;
  wrapped.add(prototype);
  const isExpress4 = !('handleRequest' in prototype);
  const [onRequest, onError] = isExpress4 ? ['handle_request', 'handle_error'] : ['handleRequest', 'handleError'];
  const handleRequest: Handle | undefined = prototype[onRequest];
  const handleError: HandleError = prototype[onError];
  if (handleRequest === undefined) return;

  prototype[onRequest] = function (this: Layer, req: Followed, res: Response, next: NextFunction): unknown {
    const handler = req[HANDLER];
    // A route's handlers are layers too, and come next.
    if (handler === undefined || this.route !== undefined || (this.handle as Handle).length > 3) {
      return handleRequest.call(this, req, res, next);
    }
    enterMount(req, this);
    if (handler.answersInstead?.()) return undefined;
    return handleRequest.call(standInFor(this, isExpress4), req, res, handler.enterLayer(next));
  };
  // `render`, `sendFile` and `param` callbacks report errors without their layer's `next`.
  prototype[onError] = function (this: Layer, error: unknown, req: Followed, res: Response, next: NextFunction) {
    req[HANDLER]?.noteThrow(error);
    return handleError.call(this, error, req, res, next);
  };
}

/** The same layer, whose function also shows us the promise that it returns. */
function standInFor(layer: Layer, isExpress4: boolean): Layer {
  const known = standIns.get(layer);
  if (known !== undefined) return known;
  const handle: Handle = (req, res, next) => {
    const handler = req[HANDLER] as Handler;
    const { layers } = handler;
    const own = layer.handle as Handle;
    const result = own(req, res, next);
    if (result === undefined || !isPromise(result)) return result;
    // Express 4 ignores the promise, so a timeout or an open breaker in an async handler would end the process.
    if (isExpress4) result.catch((error: unknown) => handler.passRejection(error, next));
    if (handler.layers === layers) handler.notePromise(result);
    return result;
  };
  // Tracers name their spans after it.
  Object.defineProperty(handle, 'name', { value: layer.name });
  const standIn: Layer = Object.create(layer, { handle: { value: handle } });
  standIns.set(layer, standIn);
  wrapLayersOf(layer.handle.stack);
  return standIn;
}
