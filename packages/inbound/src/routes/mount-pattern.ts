export interface Match {
  readonly path: string;
  readonly params: Record<string, string | string[] | undefined>;
  /** Since Express 5.3. */
  readonly pattern?: unknown;
}

/** One entry in an Express router. */
export interface Layer {
  readonly name: string;
  readonly route?: unknown;
  readonly handle: { readonly stack?: Layer[]; readonly mountpath?: unknown };
  /** In Express 4. */
  readonly regexp?: RegExp;
  match(path: string): Match | boolean;
}

/** Only a wildcard matches more, and each segment can cost another match. */
const MAX_SEGMENTS = 32;

/** A longer segment is taken to be a caller's text, since each character can cost another match. */
const MAX_FIXED_LENGTH = 64;

/** For each layer, the latest pattern in which `hideVariableText` found nothing to hide. */
const fixedPatterns = new WeakMap<Layer, string>();

/** Newer routers return the match; older ones write it on the layer, so they are given a stand-in. */
export function matchOf(layer: Layer, path: string): Match | undefined {
  const standIn: Layer & Match = Object.create(layer);
  try {
    const match = standIn.match(path);
    return match === true ? standIn : match || undefined;
  } catch {
    // A parameter with broken percent-encoding.
    return undefined;
  }
}

/** A mount's pattern, with none of the caller's own text. Where Express has not kept it, it is worked out. */
export function patternOf(layer: Layer, { path, params, pattern }: Match): string {
  if (typeof pattern === 'string') return pattern.replace(/\/$/, '');
  if (pattern !== undefined) return String(pattern);
  const segments = path.replace(/\/$/, '').split('/');
  if (segments.length > MAX_SEGMENTS) return '/*';
  const template = segments.map((segment) => (isSpelledOut(layer, segment) ? segment.toLowerCase() : '*'));
  for (const [name, value] of Object.entries(params)) {
    for (const index of segmentsHolding(layer, segments, name, value)) template[index] = `:${name}`;
  }
  if (layer.regexp === undefined) hideVariableText(layer, segments, template);
  // A wildcard is one name, however many segments it took.
  return template
    .filter((part, index) => index === 0 || (part !== '' && !(/^[:*]/.test(part) && part === template[index - 1])))
    .join('/');
}

/** Express 5.0 to 5.2 do not show a mount's regular expression. A segment is variable if other text matches there too. */
function hideVariableText(layer: Layer, segments: string[], template: string[]): void {
  const pattern = template.join('/');
  if (fixedPatterns.get(layer) === pattern) return;
  for (const [index, segment] of segments.entries()) {
    const matchesWith = (text: string): boolean => {
      const path = segments.with(index, text).join('/');
      return matchOf(layer, path)?.path === path;
    };
    const isVariableAt = (character: string, at: number): boolean =>
      othersLike(character).every((other) => matchesWith(segment.slice(0, at) + other + segment.slice(at + 1)));
    if (template[index] !== segment.toLowerCase()) continue;
    if (segment.length > MAX_FIXED_LENGTH || [...segment].some(isVariableAt)) template[index] = '*';
  }
  if (template.join('/') === pattern) fixedPatterns.set(layer, pattern);
}

/** Two, so that a list of mounts such as `/v1` and `/v2` does not pass for variable text. The letters are hexadecimal. */
function othersLike(character: string): string[] {
  if (/\d/.test(character)) return ['8', '9'];
  return /[A-Z]/.test(character) ? ['E', 'F'] : ['e', 'f'];
}

/** In Express 4. A regular expression can match a caller's text without capturing it. */
function isSpelledOut({ regexp }: Layer, segment: string): boolean {
  if (regexp === undefined || segment === '') return true;
  const words = regexp.source.replace(/\\[dws]|\[.*?\]|\\/gi, (found) => (found === '\\' ? '' : '/')).toLowerCase();
  return words.split(/[/()|?^$]/).includes(segment.toLowerCase());
}

/** A value can also occur in the fixed text, as 1 does in `/v1/shops/1`. Changing it there breaks the match. */
function segmentsHolding(layer: Layer, segments: string[], name: string, value: Match['params'][string]): number[] {
  // Express 4's wildcard spans segments, while an encoded slash lies within one.
  const parts = [value ?? []].flat().flatMap((one) => [one, ...one.split('/')]);
  const partIn = (text: string): string | undefined => parts.find((part) => part !== '' && text.includes(part));
  const texts = segments.map(decoded);
  const suspects = [...texts.keys()].filter((index) => partIn(texts[index] as string) !== undefined);
  if (suspects.length <= 1) return suspects;
  const proven = suspects.filter((index) => {
    const text = texts[index] as string;
    const part = partIn(text) as string;
    return [text.indexOf(part), text.lastIndexOf(part)].some((at) => {
      const changed = text.slice(0, at) + part + text.slice(at);
      const match = matchOf(layer, segments.with(index, changed.replace(/[%/]/g, encodeURIComponent)).join('/'));
      return match !== undefined && String(match.params[name]) !== String(value);
    });
  });
  return proven.length > 0 ? proven : suspects;
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
