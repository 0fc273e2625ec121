import type { Request } from 'express';

// Express keeps a route's own pattern, but only the matched text of the mounts above it. So the mounts are matched
// again here, to put their parameters' names back in place of the values.

interface Match {
  readonly path: string;
  readonly params: Record<string, string | string[] | undefined>;
}

interface Layer {
  readonly name: string;
  readonly route?: unknown;
  readonly handle: App & { readonly stack?: Layer[] };
  match(path: string): Match | boolean;
}

interface App {
  readonly parent?: App;
  /** Express 4's name. There, reading `router` throws. */
  readonly _router?: { readonly stack: Layer[] };
  readonly router?: { readonly stack: Layer[] };
}

/** The full pattern of the route that took a request, such as `/shops/:shop/orders/:id`. */
export function routeTemplate(req: Request): string | undefined {
  const route: { path: unknown } | undefined = req.route;
  if (route === undefined) return undefined;
  const apps: App[] = [];
  for (let app = req.app as unknown as App | undefined; app !== undefined; app = app.parent) apps.unshift(app);
  const stack = stackOf(apps.shift());
  const mounts = mountsAbove(route, stack, pathOf(req), apps) ?? '';
  const own = String(route.path);
  return mounts !== '' && own === '/' ? mounts : mounts + own;
}

export function pathOf(req: Request): string {
  const query = req.originalUrl.indexOf('?');
  return query < 0 ? req.originalUrl : req.originalUrl.slice(0, query);
}

function stackOf(app: App | undefined): Layer[] {
  return (app?._router ?? app?.router)?.stack ?? [];
}

/** `subApps` are the mounted applications on the way to the route, as far as they are known. */
function mountsAbove(route: unknown, stack: Layer[], path: string, subApps: App[]): string | undefined {
  for (const layer of stack) if (layer.route === route) return '';
  let unseenApp: string | undefined;
  for (const layer of stack) {
    const isApp = layer.name === 'mounted_app';
    const inner = isApp ? stackOf(subApps[0]) : layer.handle.stack;
    const match = inner === undefined ? undefined : matchOf(layer, path);
    if (inner === undefined || match === undefined) continue;
    const rest = path.slice(match.path.replace(/\/$/, '').length) || '/';
    const below = mountsAbove(route, inner, rest, isApp ? subApps.slice(1) : subApps);
    if (below !== undefined) return templateOf(match) + below;
    // An error that leaves a mounted application takes `req.app` back to its parent.
    if (isApp) unseenApp ??= templateOf(match);
  }
  return unseenApp;
}

/** Newer routers return the match; older ones write it on the layer, so they are given a stand-in. */
function matchOf(layer: Layer, path: string): Match | undefined {
  const standIn: Layer & Match = Object.create(layer);
  try {
    const match = standIn.match(path);
    return match === true ? standIn : match || undefined;
  } catch {
    // A parameter with broken percent-encoding.
    return undefined;
  }
}

function templateOf({ path, params }: Match): string {
  const segments = path.replace(/\/$/, '').split('/');
  const template = segments.map((segment) => segment.toLowerCase());
  const texts = segments.map((segment) => (segment.includes('%') ? decoded(segment) : segment));
  const isTaken = segments.map(() => false);
  for (const [name, values] of Object.entries(params).reverse()) {
    for (const value of [values ?? []].flat()) {
      // Express 4's wildcard spans segments, while an encoded slash lies within one.
      for (const part of texts.some((text) => text.includes(value)) ? [value] : value.split('/')) {
        const whole = texts.findLastIndex((text, index) => !isTaken[index] && text === part);
        const index = whole >= 0 ? whole : texts.findLastIndex((text, at) => !isTaken[at] && text.includes(part));
        if (index <= 0 || part === '') continue;
        isTaken[index] = true;
        template[index] = `:${name}`;
      }
    }
  }
  return template.filter((segment, index) => !isTaken[index] || segment !== template[index - 1]).join('/');
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
