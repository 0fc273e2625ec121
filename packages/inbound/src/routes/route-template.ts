import type { Request } from 'express';
import { type App, mountTemplate } from './mount-template.ts';

const TRAIL = Symbol('muruna.trail');

/** A request's target may be a whole URL, password included. */
const AROUND_PATH = /^[a-z]+:\/\/[^/?#]*|[?#].*/gis;

interface Route {
  readonly path: unknown;
}

/** Where a request was when it last reached a route. Express undoes `baseUrl` and `app` as an error travels up. */
interface Trail {
  readonly entry: App;
  route: Route | undefined;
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
    trail.baseUrl = this.baseUrl;
  },
};

/** Most routes are always reached through the same text, so each remembers its latest. */
const latestByRoute = new WeakMap<Route, { entry: App; baseUrl: string; template: string }>();

/** Notes each route that Express gives this request from now on. */
export function followRoutes(req: Request): void {
  if (TRAIL in req) return;
  const app = req.app as unknown as App;
  (req as Traced)[TRAIL] = { entry: app, route: req.route, app, baseUrl: req.baseUrl };
  Object.defineProperty(req, 'route', ROUTE_PROPERTY);
}

/** The full pattern of the route that took a followed request, such as `/shops/:shop/orders/:id`. */
export function routeTemplate(req: Request): string | undefined {
  const { entry, route, app, baseUrl } = (req as Traced)[TRAIL];
  if (route === undefined) return undefined;
  const own = String(route.path);
  if (!baseUrl) return own;
  const latest = latestByRoute.get(route);
  if (latest?.baseUrl === baseUrl && latest.entry === entry) return latest.template;
  const template = mountTemplate(entry, app, route, baseUrl) + (own === '/' ? '' : own);
  latestByRoute.set(route, { entry, baseUrl, template });
  return template;
}

export function pathOf(req: Request): string {
  return (req.originalUrl ?? req.url).replace(AROUND_PATH, '');
}
