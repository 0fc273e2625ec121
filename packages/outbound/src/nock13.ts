import http, { type Agent, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream';
import { Upload, type WireRequest } from './request-body.ts';

/** nock 13 replaces this class, and leaves `fetch` alone. */
export function hasNock13(): boolean {
  return http.ClientRequest.name === 'OverriddenClientRequest';
}

/** Gives nock's reply or refusal, or undefined if it lets the request through. Nothing is sent from here. */
export function askNock13(request: WireRequest, signal: AbortSignal): Promise<IncomingMessage | undefined> {
  const { origin, path, method, headers, body } = request;
  return new Promise((resolve, reject) => {
    let isLetThrough = false;
    let isSpent = false;
    const addRequest = (): void => {
      isLetThrough = true;
      if (isSpent)
        reject(
          new Error(
            'nock 13 read the request body and then found no match, so the stream cannot be sent. Mock this call.',
          ),
        );
      else resolve(undefined);
    };
    const { protocol } = new URL(origin);
    const agent = { protocol, addRequest } as unknown as Agent;
    const asked = (protocol === 'https:' ? https : http).request(origin + path, { method, headers, agent }, resolve);
    asked.on('error', reject);
    signal.addEventListener('abort', () => asked.destroy(signal.reason));
    if (isLetThrough) return;
    isSpent = body instanceof Upload;
    if (body instanceof Upload) pipeline(body, asked, () => undefined);
    else asked.end(body);
  });
}
