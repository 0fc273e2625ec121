import { countOf, figures } from '../rig/narrator.ts';
import { search } from '../rig/traffic.ts';
import { type Stage, shopper } from './stage.ts';

/** What the `muruna` command and the console do. */
async function command({ shop }: Stage, body: object): Promise<string> {
  const response = await fetch(`${shop.checkouts[0].opsUrl}/control/changes`, {
    method: 'POST',
    headers: { authorization: `Bearer ${shop.token}` },
    body: JSON.stringify({ ...body, who: 'demo', reason: 'showing live controls' }),
  });
  const result = (await response.json()) as { reach?: { summary: string }; detail?: string };
  return result.reach?.summary ?? String(result.detail);
}

export async function switchOff(stage: Stage): Promise<void> {
  const { shop, traffic, narrator } = stage;
  const suggested = async (): Promise<number> =>
    ((await traffic.send(search('ada'))).body.suggestions as unknown[]).length;
  const restocks = (): number => shop.checkouts.reduce((sum, { jobs }) => sum + jobs.restocks, 0);

  narrator.scene('On call switches off a feature and a background job, with no deploy');
  for (const name of ['suggestions', 'restocking']) {
    narrator.say(`muruna feature off ${name}: ${await command(stage, { command: 'feature', name, enabled: false })}`);
  }
  const restocksBefore = restocks();
  await narrator.watch(500, () => '');
  narrator.check(
    'Search works without suggestions, and the job has stopped.',
    (await suggested()) === 0 && restocks() === restocksBefore,
  );
  await command(stage, { command: 'undo', all: true });
  narrator.check('muruna undo --all brought them back.', (await suggested()) > 0);
}

export async function redisOutage({ shop, traffic, narrator }: Stage): Promise<void> {
  const { redis, checkouts } = shop;
  if (redis === undefined) return;
  narrator.scene('Redis stops under traffic, and comes back');
  const health = checkouts.map(() => true);
  const stopListening = checkouts.map(({ resilience }, index) =>
    resilience.on('store', ({ isHealthy }) => {
      health[index] = isHealthy;
      narrator.say(
        `Checkout ${index + 1}: ${isHealthy ? 'Redis is back' : 'Redis is lost, so limits go on in memory'}.`,
      );
    }),
  );
  const others = traffic.start(40, (index) => search(shopper(index)));

  await redis.stop();
  const noisy = traffic.start(100, () => search('noisy-again'));
  await narrator.watch(1500, () => `noisy: ${figures(noisy.answers)}; everyone else: ${figures(others.answers)}`);
  narrator.check(
    'Without Redis, the noisy client was still limited.',
    !health.includes(true) && countOf(await noisy.stop(), 429) > 0,
  );

  await redis.start();
  await narrator.watch(
    4000,
    () => `searches: ${figures(others.answers)}`,
    () => !health.includes(false),
  );
  narrator.check('Both instances found Redis again by themselves.', !health.includes(false));
  narrator.checkAll('No other shopper saw an error or hung.', 200, await others.stop());
  for (const stop of stopListening) stop();
}
