import type { Upstream } from '../upstream.ts';
import { sendingOf } from './sending.ts';

/** How many of the URL's path segments are in the client's `baseUrl`. */
function depthOf({ target }: Upstream, { origin, pathname }: URL): number {
  const segments = pathname.split('/');
  return segments.findIndex((_, last) => target.covers(new URL(origin + segments.slice(0, last + 1).join('/'))));
}

/** The client that is to guard a call: the one with the longest `baseUrl` that covers it, and of equals the first. */
export function clientFor(upstreams: readonly Upstream[], method: string, url: URL): Upstream | undefined {
  const covering = upstreams.filter(({ target }) => target.covers(url));
  if (sendingOf(method, url.host) || upstreams.some(({ tokens }) => tokens?.isAskedByAuth)) return undefined;
  return covering.sort((a, b) => depthOf(b, url) - depthOf(a, url))[0];
}
