import { allHave, countOf, figures, medianMs } from '../rig/narrator.ts';
import { login, order, quote, search } from '../rig/traffic.ts';
import { SEARCH_CAPACITY } from '../shop/catalogue.ts';
import { type Stage, shopper } from './stage.ts';

export async function healthy({ traffic, narrator }: Stage): Promise<void> {
  narrator.scene('A healthy shop: checkout calls shipping and payment');
  await traffic.send(quote('first'));
  const searches = traffic.start(20, (index) => search(shopper(index)));
  const quotes = traffic.start(20, (index) => quote(shopper(index)));
  await narrator.watch(1200, () => `searches: ${figures(searches.answers)}; quotes: ${figures(quotes.answers)}`);
  const answers = [...(await searches.stop()), ...(await quotes.stop())];
  narrator.check(
    'Every request was served, with real shipping prices.',
    allHave(200, answers) && !answers.some(({ body }) => body.isEstimate),
  );
  const invalid = await traffic.send({ path: '/quote', json: { items: ['pony'] } });
  narrator.check('A basket with an unknown item got a 400.', invalid.status === 400);
}

export async function noisyClient({ shop, traffic, narrator }: Stage): Promise<void> {
  narrator.scene('A noisy client searches 100 times a second; its limit is 10');
  const noisy = traffic.start(100, () => search('noisy'));
  const others = traffic.start(20, (index) => search(shopper(index)));
  await narrator.watch(2100, () => `noisy: ${figures(noisy.answers)}; everyone else: ${figures(others.answers)}`);
  const refused = (await noisy.stop()).filter(({ status }) => status === 429);
  narrator.check(
    `The noisy client got ${refused.length} 429s, each with Retry-After.`,
    refused.length > 50 && refused.every(({ retryAfter }) => retryAfter),
  );
  narrator.checkAll('Everyone else was served.', 200, await others.stop());

  const guesses = await Promise.all(Array.from({ length: 30 }, () => traffic.send(login('admin'))));
  const where = shop.redis ? ', spread over two instances that share the limit,' : '';
  narrator.check(`Of 30 password guesses${where} 10 were heard and 20 refused.`, countOf(guesses, 429) === 20);
}

export async function spike({ shop, traffic, narrator }: Stage): Promise<void> {
  const capacity = SEARCH_CAPACITY * shop.checkouts.length;
  narrator.scene(`A crowd arrives: ${2 * capacity} searches a second, and the database can do ${capacity}`);
  const crowd = traffic.start(2 * capacity, (index) => search(`visitor-${index}`));
  const orders = traffic.start(10, (index) => order(shopper(index)));
  await narrator.watch(3100, () => `searches: ${figures(crowd.answers)}; orders: ${figures(orders.answers)}`);
  const answers = await crowd.stop();
  const served = answers.filter(({ status }) => status === 200);
  const shed = countOf(answers, 503);
  narrator.check(
    `No client was over its limit, so ${shed} searches were shed with a quick 503.`,
    shed > 0 && shed + served.length === answers.length,
  );
  narrator.check(
    `The other ${served.length} took a median of ${medianMs(served)} ms.`,
    served.length > 0 && medianMs(served) < 600,
  );
  narrator.checkAll('Orders have priority, and all went through.', 201, await orders.stop());
}
