/** Takes `host:port` too. Null for text that is no http:// or https:// address. */
export function parseAddress(text: string): URL | null {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  return url !== null && /^https?:$/.test(url.protocol) ? url : null;
}

/** Undefined for a body that is not JSON. Rejects when the connection fails. */
export function readJson(response: Response): Promise<unknown> {
  return response.json().catch((error) => (error instanceof SyntaxError ? undefined : Promise.reject(error)));
}

/** Why `fetch` failed, such as `ECONNREFUSED`. */
export function causeOf(error: Error): string {
  const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
  return typeof code === 'string' ? code : message;
}
