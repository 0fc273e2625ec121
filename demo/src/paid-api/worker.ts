import { Worker } from 'bullmq';
import { addLogFields, createResilience } from 'muruna';
import { required } from './environment.ts';
import { RECEIPTS, type Receipt } from './receipts.ts';

const resilience = createResilience({ service: 'paid-api-worker' });
const mail = resilience.client({ name: 'mail', baseUrl: required('MAIL_URL') });

async function sendReceipt({ orderId, email }: Receipt): Promise<void> {
  addLogFields({ orderId });
  // A job can run twice, so the key is the order's.
  await mail.post('/messages', { json: { to: email, orderId }, idempotencyKey: `receipt-${orderId}` });
  resilience.logger.info('receipt sent');
}

const worker = new Worker<Receipt>(
  RECEIPTS,
  ({ data }) => resilience.run({ ...data.context, deadlineMs: 30_000 }, () => sendReceipt(data)),
  { connection: { url: required('REDIS_URL') } },
);
worker.on('failed', (job, err) => resilience.logger.error({ err, orderId: job?.data.orderId }, 'receipt failed'));

resilience.gracefulShutdown([], { delayMs: 0, onDrained: () => worker.close() });
