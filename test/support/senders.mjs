import { request } from 'node:http';

/** Resolves with the status. With `isEnded` false the request is written, and never ended. */
export function postByHttp(url, headers, isEnded = true) {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method: 'POST', headers: { ...headers, 'content-length': 2 } }, (reply) =>
      resolve(reply.resume().statusCode),
    );
    sent.on('error', reject)[isEnded ? 'end' : 'write']('{}');
  });
}

export const postByFetch = (url, headers) =>
  fetch(url, { method: 'POST', headers, body: '{}' }).then((reply) => reply.text());
