import { figures, medianMs } from '../rig/narrator.ts';
import { type Answer, order, quote, search, stockLevels } from '../rig/traffic.ts';
import { type Stage, shopper } from './stage.ts';

function estimates(answers: readonly Answer[]): number {
  return answers.filter(({ body }) => body.isEstimate).length;
}

export async function shippingOutage({ shop, traffic, narrator }: Stage): Promise<void> {
  const { mischief } = shop.shipping;
  const states = shop.checkouts.map(() => 'closed');
  const stopListening = shop.checkouts.map(({ resilience }, index) =>
    resilience.on('breaker', ({ to, reason }) => {
      states[index] = to;
      narrator.say(`Checkout${states.length > 1 ? ` ${index + 1}` : ''}: the breaker is ${to}, because ${reason}.`);
    }),
  );
  const areAll = (state: string): boolean => states.every((other) => other === state);
  const startQuotes = (): ReturnType<typeof traffic.start> =>
    traffic.start(20 * states.length, (index) => quote(shopper(index)));
  const live = (answers: readonly Answer[]): string => `quotes: ${figures(answers)}, ${estimates(answers)} estimates`;

  narrator.scene('Shipping hangs');
  mischief.isHanging = true;
  const early = startQuotes();
  const searches = traffic.start(20, (index) => search(shopper(index)));
  await narrator.watch(
    4000,
    () => live(early.answers),
    () => areAll('open'),
  );
  narrator.check('Calls timed out, and the breaker opened.', areAll('open'));
  const earlyAnswers = early.stop();

  narrator.scene('Checkout serves estimates, and leaves shipping alone');
  const receivedBefore = mischief.received;
  const later = startQuotes();
  await narrator.watch(1100, () => live(later.answers));
  const answers = await later.stop();
  const calls = mischief.received - receivedBefore;
  narrator.check(
    `${answers.length} quotes came back marked as estimates, in a median of ${medianMs(answers)} ms.`,
    estimates(answers) === answers.length,
  );
  narrator.check(`Shipping got ${calls} calls meanwhile.`, calls < answers.length / 2);
  narrator.checkAll('No quote failed.', 200, [...(await earlyAnswers), ...answers]);
  narrator.checkAll('Search went on as before.', 200, await searches.stop());

  narrator.scene('Shipping recovers');
  mischief.isHanging = false;
  const recovering = startQuotes();
  await narrator.watch(
    5000,
    () => live(recovering.answers),
    () => areAll('closed'),
  );
  await recovering.stop();
  narrator.check(
    'Probes succeeded, and quotes have real prices again.',
    (await traffic.send(quote('ada'))).body.isEstimate === false,
  );
  for (const stop of stopListening) stop();
}

export async function badReplica({ shop, traffic, narrator }: Stage): Promise<void> {
  narrator.scene("One of stock's three replicas answers 503");
  const leftOut = new Set<unknown>();
  const stopListening = shop.checkouts.map(({ resilience }) =>
    resilience.on('replicaBreaker', ({ from }) => from === 'closed' && leftOut.add(resilience)),
  );
  const isOut = (): boolean => leftOut.size === shop.checkouts.length;
  for (const [index, { mischief }] of shop.stock.entries()) mischief.failureShare = Number(index === 0);
  const flow = traffic.start(50 * shop.checkouts.length, stockLevels);
  await narrator.watch(5000, () => `stock: ${figures(flow.answers)}`, isOut);
  narrator.checkAll('Its calls were retried on the others, and none failed.', 200, await flow.stop());
  narrator.check('Checkout left that replica out, until its probes succeed.', isOut());
  for (const { mischief } of shop.stock) mischief.failureShare = 0;
  for (const stop of stopListening) stop();
}

export async function lostReply({ shop, traffic, narrator }: Stage): Promise<void> {
  narrator.scene('Payment charges a card, and its reply is lost');
  const { ledger, mischief } = shop.payment;
  const chargesBefore = ledger.charges;
  mischief.repliesToLose = 1;
  const { status, body } = await traffic.send(order('ada'));
  narrator.check(
    `Checkout retried with the same key, and the order succeeded on attempt ${body.attempts}.`,
    status === 201 && body.attempts === 2,
  );
  narrator.check('The card was charged once.', ledger.charges === chargesBefore + 1);
}
