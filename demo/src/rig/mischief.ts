import type { RequestListener } from 'node:http';

/** Sits in front of a service and makes it misbehave, so that the service's own code stays as a user would write it. */
export class Mischief {
  isHanging = false;
  /** The share of requests answered with a 503. */
  failureShare = 0;
  /** How many replies are still to be lost, after the service has done the work. */
  repliesToLose = 0;
  /** Every request that has arrived. */
  received = 0;
  #owedFailures = 0;

  inFrontOf(service: RequestListener): RequestListener {
    return (req, res) => {
      this.received++;
      if (this.isHanging) return;
      this.#owedFailures += this.failureShare;
      if (this.#owedFailures >= 1) {
        this.#owedFailures--;
        res.writeHead(503).end();
        return;
      }
      if (this.repliesToLose > 0) {
        this.repliesToLose--;
        res.end = () => res.destroy();
      }
      service(req, res);
    };
  }
}
