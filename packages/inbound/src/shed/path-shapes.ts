const MAX_SHAPES = 10_000;

/** A segment of a route's template that is not plain text. */
const VARIABLE = /[:*?+({]/;

/** Stands for all the paths that one route takes. */
export class Shape {
  readonly bySegment = new Map<string, Shape>();
  anySegment: Shape | undefined;
  isRoute = false;
  /** A wildcard, which also takes the segments after it. */
  takesRest = false;
}

/**
 * Tells which route a request will reach, before Express has routed it. It learns from the application's templates and
 * never from a path, so callers cannot make it grow, and it holds nothing of theirs.
 */
export class PathShapes {
  readonly #root = new Shape();
  /** All the paths that fit no template. */
  readonly unknown = new Shape();
  #size = 0;

  learn(method: string, template: string): void {
    let shape = this.#root;
    for (const segment of segmentsOf(method, template)) {
      const isVariable = VARIABLE.test(segment);
      let next = isVariable ? shape.anySegment : shape.bySegment.get(segment);
      if (next === undefined) {
        if (this.#size === MAX_SHAPES) return;
        this.#size++;
        next = new Shape();
        if (isVariable) shape.anySegment = next;
        else shape.bySegment.set(segment, next);
      }
      shape = next;
    }
    shape.isRoute = true;
    shape.takesRest ||= /\*[^/]*$/.test(template);
  }

  find(method: string, path: string): Shape {
    return match(this.#root, segmentsOf(method, path), 0) ?? this.unknown;
  }
}

/** Express ignores case and a trailing slash, and sends a HEAD to the GET route. */
function segmentsOf(method: string, path: string): string[] {
  return `${method === 'HEAD' ? 'GET' : method}${path}`.toLowerCase().split('/').filter(Boolean);
}

function match(shape: Shape | undefined, segments: string[], index: number): Shape | undefined {
  if (shape === undefined) return undefined;
  const segment = segments[index];
  if (segment === undefined) return shape.isRoute ? shape : undefined;
  return (
    match(shape.bySegment.get(segment), segments, index + 1) ??
    match(shape.anySegment, segments, index + 1) ??
    (shape.takesRest ? shape : undefined)
  );
}
