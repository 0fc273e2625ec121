/** A bare `%` in a password must be written `%25`. */
function hasDecodableCredentials({ username, password }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
    return true;
  } catch {
    return false;
  }
}

export function isHttpUrl(value: unknown): boolean {
  const url = typeof value === 'string' ? URL.parse(value) : null;
  if (url === null || !/^https?:$/.test(url.protocol)) return false;
  return url.search === '' && url.hash === '' && hasDecodableCredentials(url);
}

/** Without the path and any password. Text that is no HTTP URL stays as it is. */
export function originOf(text: string): string {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) ? url.origin : text;
}

export function isRedisUrl(text: string): boolean {
  const url = URL.parse(text);
  if (url === null || !/^rediss?:$/.test(url.protocol) || url.hostname === '') return false;
  // A bare /, ? or # in a password ends the host early, and the password would be sent or shown as something else.
  if (!/^\/?\d*$/.test(url.pathname) || url.hash !== '' || /^[^=]*@/.test(url.search)) return false;
  return hasDecodableCredentials(url);
}
