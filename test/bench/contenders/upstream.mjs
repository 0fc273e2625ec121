// The far end for client benchmarks. It answers /tail slowly, at random, 2% of the time.
import { createServer } from 'node:http';

let calls = 0;
const server = createServer({ keepAliveTimeout: 600_000 }, (req, res) => {
  const reply = (json) => res.setHeader('content-type', 'application/json').end(json);
  if (req.url === '/estimate') return reply('{"price":7}');
  if (req.url === '/calls') return reply(String(calls));
  calls++;
  setTimeout(() => reply('{"price":7}'), Math.random() < 0.02 ? 500 : 8 + 4 * Math.random());
});
server.listen(0, '127.0.0.1', () =>
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` })),
);
