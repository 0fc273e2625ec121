import { OUTAGE_HEADER, type Runtime, SHOULD_RETRY_HEADER } from '@muruna/core';
import { REDUCED_CAPACITY, sendProblem, setRetryAfter } from '../errors/problem.ts';
import type { Exchange } from '../request/exchange.ts';
import { handlerMountOf, routeTemplate } from '../routes/route-template.ts';

const DETAIL = 'This route is switched off for now.';

/** Answers in the handler's place, if the request turns out to be for a route that is switched off. */
export function refuseIfSwitchedOff({ serving, random, clock }: Runtime, exchange: Exchange): void {
  const { req, res } = exchange;
  let checked: string | undefined;
  exchange.followHandler().answersInstead = () => {
    const route = routeTemplate(req) ?? handlerMountOf(req);
    // This runs for each of a route's handlers, but `share` must be applied only once to a request.
    if (route === undefined || route === checked || res.headersSent) return false;
    checked = route;
    // Express gives a HEAD to the GET's handler.
    const isAsGet = req.method === 'HEAD' && !serving.routesOff.has(`HEAD ${route}`);
    const name = `${isAsGet ? 'GET' : req.method} ${route}`;
    const off = serving.routesOff.get(name);
    if (off === undefined || random() >= off.share) return false;
    exchange.refusedBy = { kind: 'route', name };
    res.setHeader(OUTAGE_HEADER, 'false').setHeader(SHOULD_RETRY_HEADER, 'false');
    setRetryAfter(res, off.share < 1 ? 0 : off.expiresAt - clock.epochMs());
    sendProblem(res, { status: 503, type: REDUCED_CAPACITY, code: 'ROUTE_OFF', detail: DETAIL });
    return true;
  };
}
