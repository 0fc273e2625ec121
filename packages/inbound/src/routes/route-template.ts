import type { Request } from 'express';
import type { Layer } from './mount-pattern.ts';
import { type App, mountTemplate } from './mount-template.ts';

const TRAIL = Symbol('muruna.trail');

/** A request's target may be a whole URL, password included. */
const AROUND_PATH = /^[a-z]+:\/\/[^/?#]*|[?#].*/gis;

interface Route {
  readonly path: unknown;
}

/**
 * Where a request was when it last reached a route or, until then, a handler mounted with `use`. Express undoes
 * `baseUrl` and `app` as an error travels up.
 */
interface Trail {
  entry: App | undefined;
  route: Route | undefined;
  mount: Layer | undefined;
  app: App;
  baseUrl: string;
}

type Traced = Request & { [TRAIL]: Trail };

const ROUTE_PROPERTY: PropertyDescriptor & ThisType<Traced> = {
  configurable: true,
  enumerable: true,
  get(): Route | undefined {
    return this[TRAIL].route;
  },
  set(route: Route | undefined): void {
    const trail = this[TRAIL];
    trail.route = route;
    trail.app = this.app as unknown as App;
    trail.entry ??= trail.app;
    trail.baseUrl = this.baseUrl;
  },
};

/** Each route's latest template. Most routes always have the same `baseUrl`, so one entry is enough. */
const latestByRoute = new WeakMap<object, { entry: App; baseUrl: string; template: string }>();

/** Layers mounted on a path that have passed a request on. */
const middleware = new WeakSet<Layer>();

/** How many requests for paths beneath its own each other layer has been given. */
const requestsBeneath = new WeakMap<Layer, number>();

/** A layer that has had this many requests and never called `next` is a handler, not middleware. */
const PROOF_OF_HANDLER = 20;

/** Notes each route that Express gives this request from now on. */
export function followRoutes(req: Request): void {
  if (TRAIL in req) return;
  const app = req.app as unknown as App;
  (req as Traced)[TRAIL] = { entry: app, route: req.route, mount: undefined, app, baseUrl: req.baseUrl };
  Object.defineProperty(req, 'route', ROUTE_PROPERTY);
}

export function enterMount(req: Request, layer: Layer): void {
  const trail = (req as Traced)[TRAIL];
  if (trail.route !== undefined) return;
  const isRouter = layer.handle.stack !== undefined || layer.name === 'mounted_app' || 'mountpath' in layer.handle;
  trail.mount = isRouter ? undefined : layer;
  if (req.baseUrl && !isRouter && !middleware.has(layer) && req.path !== '/')
    requestsBeneath.set(layer, (requestsBeneath.get(layer) ?? 0) + 1);
  trail.app = req.app as unknown as App;
  trail.entry ??= trail.app;
  trail.baseUrl = req.baseUrl;
}

export function leaveMount(req: Request): void {
  const trail = (req as Traced)[TRAIL];
  if (trail.mount !== undefined && trail.baseUrl) middleware.add(trail.mount);
  trail.mount = undefined;
}

/** The full pattern of the route that took a followed request, such as `/shops/:shop/orders/:id`. */
export function routeTemplate(req: Request): string | undefined {
  const trail = (req as Traced)[TRAIL];
  if (trail.route === undefined) return undefined;
  const own = String(trail.route.path);
  return trail.baseUrl ? baseTemplate(trail, trail.route) + (own === '/' ? '' : own) : own;
}

/** The pattern of the path on which the handler that has the request was mounted, unless that is the root. */
export function mountOf(req: Request): string | undefined {
  const trail = (req as Traced)[TRAIL];
  return trail.mount !== undefined && trail.baseUrl ? baseTemplate(trail, trail.mount) : undefined;
}

/** The same, unless that is, or may yet prove to be, middleware in front of other routes. */
export function handlerMountOf(req: Request): string | undefined {
  const { mount } = (req as Traced)[TRAIL];
  if (mount === undefined || middleware.has(mount)) return undefined;
  return req.path === '/' || (requestsBeneath.get(mount) ?? 0) > PROOF_OF_HANDLER ? mountOf(req) : undefined;
}

function baseTemplate({ app, entry = app, baseUrl }: Trail, target: object): string {
  const latest = latestByRoute.get(target);
  if (latest?.baseUrl === baseUrl && latest.entry === entry) return latest.template;
  const template = mountTemplate(entry, app, target, baseUrl);
  latestByRoute.set(target, { entry, baseUrl, template });
  return template;
}

export function pathOf(req: Request): string {
  return (req.originalUrl ?? req.url).replace(AROUND_PATH, '');
}
