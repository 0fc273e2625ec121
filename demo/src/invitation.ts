import type { Shop } from './rig/shop.ts';

/** What to try once the story is over. */
export function invitation({ checkouts: [checkout] }: Shop, token: string): string {
  const post = `curl -i -H 'content-type: application/json' -d '{"items":["kettle","mug"]}'`;
  return `
The shop is still up, with a trickle of traffic. Ctrl-C stops it.

  Shop     ${checkout.url}
  Metrics  ${checkout.opsUrl}/metrics
  Console  ${checkout.opsUrl}/console
  Token    ${token}

Try it:

  curl -i '${checkout.url}/search?q=tea' -H 'x-user: you'
  ${post} ${checkout.url}/quote
  ${post} ${checkout.url}/orders -H 'idempotency-key: order-1'

Change it while it runs, from another terminal in this folder:

  export MURUNA_URL=${checkout.opsUrl} MURUNA_TOKEN=${token}
  npx -y pnpm@12 muruna status
  npx -y pnpm@12 muruna fault latency shipping --for 1m
  npx -y pnpm@12 muruna feature off suggestions --reason "trying it out"
  npx -y pnpm@12 muruna undo --all`;
}
