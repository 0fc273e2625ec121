import type { RequestRecord } from './records.ts';

const MAX_LENGTH = 200;

/** A request's or job's name in status, such as `GET /orders/:id`, `POST /graphql GetCart` or `JOB`. */
export function routeName(request: Pick<RequestRecord, 'method' | 'currentRoute' | 'operationLabel'>): string {
  const { method, currentRoute = method === 'JOB' ? '' : '(no route)', operationLabel } = request;
  return [method, currentRoute, operationLabel].filter(Boolean).join(' ').slice(0, MAX_LENGTH);
}
