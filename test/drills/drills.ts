import { allHave, countOf } from '../../demo/src/rig/narrator.ts';
import { order, quote, search, stockLevels } from '../../demo/src/rig/traffic.ts';
import { shopper } from '../../demo/src/scenes/stage.ts';
import { STORE_DRILLS } from './store-drills.ts';
import { eventually, sample } from './waiting.ts';

const quotes = (index) => quote(shopper(index));

/** What token buckets of 5 a second can let in, when each starts full. */
const mostAllowed = (instances, seconds) => instances * (5 + 5 * seconds);

/** These share the demo shop, so they run in turn. */
export const SHOP_DRILLS = {
  'dependency-outage': {
    story: 'Shipping accepts connections and never answers.',
    ending: 'Shipping answers again.',
    alert: 'MurunaBreakerOpen',
    labels: { job: 'checkout', dependency: 'shipping', severity: 'page' },
    inject({ shop, traffic }) {
      shop.shipping.mischief.isHanging = true;
      const flow = traffic.start(40, quotes);
      return async () => {
        shop.shipping.mischief.isHanging = false;
        await flow.stop();
      };
    },
    async witness({ shop, traffic }, narrator) {
      const before = shop.shipping.mischief.received;
      // Longer than the breaker's openMs, after which it would have probed.
      const { answers } = await sample(traffic, 20, 50, quotes);
      narrator.check(
        `${answers.length} quotes were served as estimates, and shipping got no call.`,
        answers.every(({ body }) => body.isEstimate) && shop.shipping.mischief.received === before,
      );
    },
  },

  'retry-storm': {
    story: 'Shipping answers one call in four with 503: too few to open the breaker, and each is retried.',
    ending: 'Shipping stops failing.',
    alert: 'MurunaRetryStorm',
    labels: { job: 'checkout', dependency: 'shipping', severity: 'page' },
    inject({ shop, traffic }) {
      // Three in a row succeed, so a breaker that an earlier drill left open can pass its probes.
      shop.shipping.mischief.failureShare = 1 / 4;
      const flow = traffic.start(50, quotes);
      return async () => {
        shop.shipping.mischief.failureShare = 0;
        await flow.stop();
      };
    },
    async witness({ traffic }, narrator) {
      const { answers } = await sample(traffic, 40, 40, quotes);
      const estimates = answers.filter(({ body }) => body.isEstimate).length;
      narrator.check(
        `All ${answers.length} quotes were served. The price of not retrying: ${estimates} were estimates.`,
        allHave(200, answers) && estimates > 0,
      );
    },
  },

  'last-replica': {
    story: "Two of stock's three replicas answer 503.",
    ending: 'They are mended.',
    alert: 'MurunaLastReplica',
    labels: { job: 'checkout', dependency: 'stock', severity: 'ticket' },
    async find({ shell }) {
      const { output } = await shell('muruna status');
      return { REPLICA: /stock: (\S+) is out/.exec(output)[1] };
    },
    inject({ shop, traffic }) {
      const fail = (share) =>
        shop.stock.slice(1).map(({ mischief }) => Object.assign(mischief, { failureShare: share }));
      fail(1);
      const flow = traffic.start(40, stockLevels);
      return async () => {
        fail(0);
        // Only calls can probe them.
        await sample(traffic, 40, 80, stockLevels);
        await flow.stop();
      };
    },
    async witness({ shop, traffic }, narrator) {
      const before = shop.stock.map(({ mischief }) => mischief.received);
      const { answers } = await sample(traffic, 40, 60, stockLevels);
      narrator.check(
        `All ${answers.length} calls were served, and the replica that was taken out got none.`,
        allHave(200, answers) && shop.stock.some(({ mischief }, index) => mischief.received === before[index]),
      );
    },
  },

  'noisy-client': {
    story: 'One client searches 60 times a second. Its limit is 10.',
    ending: 'The client gives up.',
    alert: 'MurunaRateLimitSurge',
    labels: { job: 'checkout', limit: 'search' },
    /** Choices that only the diagnosis can tell. */
    async find({ shell }) {
      const { output } = await shell('muruna top search --json');
      return { CLIENT: JSON.parse(output).mostRefused[0].client };
    },
    inject({ traffic }) {
      return traffic.start(60, () => search('noisy')).stop;
    },
    async witness({ traffic }, narrator) {
      const [noisy, others] = await Promise.all([
        sample(traffic, 40, 120, () => search('noisy')),
        sample(traffic, 5, 15, (index) => search(shopper(index))),
      ]);
      const served = countOf(noisy.answers, 200);
      narrator.check(
        `The noisy client got ${served} of ${noisy.answers.length} searches through, and nobody else was limited.`,
        served === 0 && countOf(others.answers, 429) === 0,
      );
    },
  },

  'redis-lost': {
    story: 'Redis is killed, so each of the two checkout instances gives every client the whole limit.',
    ending: 'Redis has restarted, empty, and the instances have found it.',
    alert: 'MurunaRedisDegraded',
    labels: { job: 'checkout', severity: 'page' },
    choices: { LIMIT: 'search', NEW_LIMIT: '5' },
    async inject({ shop, prometheus }) {
      await shop.redis.stop();
      return async () => {
        await shop.redis.start();
        await eventually(async () => (await prometheus.query('min(muruna_store_healthy) == 1')).length > 0);
      };
    },
    async witness({ shop, traffic }, narrator) {
      const { answers, seconds } = await sample(traffic, 40, 120, () => search('greedy'));
      const served = countOf(answers, 200);
      narrator.check(
        `A greedy client got ${served} of ${answers.length} searches through both instances together.`,
        served > 0 && served <= mostAllowed(2, seconds),
      );
      const before = shop.payment.ledger.charges;
      const { status } = await traffic.send(order('ada'));
      narrator.check(
        `An order was refused with ${status}, and no card was charged without its idempotency record.`,
        status >= 500 && shop.payment.ledger.charges === before,
      );
    },
  },

  overload: {
    story: 'A crowd sends 200 searches a second, and the databases can do 100. No client is over its limit.',
    ending: 'The crowd leaves.',
    alert: 'MurunaSheddingLoad',
    labels: { job: 'checkout', shed: 'shop', severity: 'ticket' },
    inject({ traffic }) {
      return traffic.start(200, (index) => search(`visitor-${index}`)).stop;
    },
    async witness({ traffic }, narrator) {
      const { answers } = await sample(traffic, 20, 20, (index) => order(shopper(index)));
      const { status, retryAfter } = await traffic.send(search('ada'));
      narrator.check(
        `All ${answers.length} orders went through, while a search got a 503 with Retry-After.`,
        allHave(201, answers) && status === 503 && retryAfter !== undefined,
      );
    },
  },
};

/**
 * `alert` names the runbook, and `labels` picks the alert. `choices` are the variables that the runbook leaves to the
 * person on call, and `course` is text from the commands to take, if not the first. `byHand` does a `step` that the
 * runbook gives in words. `inject` returns the function that ends the fault, unless the mitigation ends it. `witness`
 * runs after Verify, and looks from outside, so that the metrics are not their own judge.
 */
export const DRILLS = { ...SHOP_DRILLS, ...STORE_DRILLS };
