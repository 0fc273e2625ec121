import { type Layer, type Match, matchOf, patternOf } from './mount-pattern.ts';

// Express keeps a route's own pattern, but only the matched text of the mounts above it. So the mounts are matched
// again here, to put their patterns back in place of that text.

interface Router {
  readonly stack?: Layer[];
}

export interface App {
  readonly parent?: App;
  readonly mountpath?: unknown;
  /** Express 4's name. There, reading `router` throws. */
  readonly _router?: Router;
  readonly router?: Router;
}

interface Search {
  /** A route, or the layer of a handler that was mounted with `use`. */
  readonly target: unknown;
  /** The route's application, and those that it is mounted in. */
  readonly apps: App[];
  /** Accept any mount that matches the rest of the path. Needed for a router that a function calls, which we cannot see. */
  readonly isGuess: boolean;
}

/** Deeper than any real application, and an end to a router that is mounted in itself. */
const MAX_DEPTH = 16;
const UNKNOWN_MOUNT = '/*';

/** The pattern behind `baseUrl`, for a request that was first seen in `entry` and reached `target` in `app`. */
export function mountTemplate(entry: App, app: App, target: unknown, baseUrl: string): string {
  const root = lineage(entry).at(-1) as App;
  const apps = lineage(app);
  return (
    find({ target, apps, isGuess: false }, root, stackOf(root), baseUrl, 0) ??
    find({ target, apps, isGuess: true }, root, stackOf(root), baseUrl, 0) ??
    UNKNOWN_MOUNT
  );
}

function lineage(app: App): App[] {
  const apps = [app];
  for (let { parent } = app; parent !== undefined && apps.length < MAX_DEPTH; parent = parent.parent) apps.push(parent);
  return apps;
}

export function stackOf(app: App): Layer[] {
  return ('lazyrouter' in app ? app._router : app.router)?.stack ?? [];
}

/** The application that a layer may lead to. `app.use` hides it in a closure; `router.use` does not. */
function appBehind(layer: Layer, owner: App, { apps }: Search): App | undefined {
  if (layer.name === 'mounted_app') return apps.find(({ parent }) => parent === owner);
  return 'mountpath' in layer.handle ? layer.handle : undefined;
}

function find(search: Search, owner: App, stack: Layer[], text: string, depth: number): string | undefined {
  const { target, isGuess } = search;
  if (text === '' && (isGuess || stack.some((layer) => (layer.route ?? layer) === target))) return '';
  if (depth === MAX_DEPTH) return undefined;
  let doubtful: string | undefined;
  for (const layer of stack) {
    if (layer.route !== undefined) continue;
    const app = appBehind(layer, owner, search);
    const inner = layer === target ? [] : app === undefined ? layer.handle.stack : stackOf(app);
    const match = inner !== undefined || isGuess ? matchOf(layer, text || '/') : undefined;
    const below =
      match &&
      find(
        layer === target ? { ...search, isGuess: true } : search,
        app ?? owner,
        inner ?? [],
        rest(text, match),
        depth + 1,
      );
    if (match === undefined || below === undefined) continue;
    const pattern = patternOf(layer, match);
    // This layer may be a sibling's, unless the application knows the pattern as its own.
    if (layer.name !== 'mounted_app' || app?.mountpath === (pattern || '/')) return pattern + below;
    doubtful ??= pattern + below;
  }
  return doubtful;
}

function rest(text: string, { path }: Match): string {
  return text.slice(path.endsWith('/') ? path.length - 1 : path.length);
}
