import type { JobContext } from 'muruna';

export const RECEIPTS = 'receipts';

export interface Receipt {
  orderId: string;
  email: string;
  context: JobContext;
}
