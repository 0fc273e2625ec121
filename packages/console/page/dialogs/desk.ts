import { type Api, ApiFailure } from '../api.ts';
import type { Feed } from '../feed.ts';
import type { Modal } from './modal.ts';

/** What a dialog works with. */
export interface Desk {
  readonly api: Api;
  readonly feed: Feed;
  readonly modal: Modal;
}

/** Waits for a request that changes something, and then has the page catch up. */
export async function written<Result>({ feed }: Desk, request: Promise<Result>): Promise<Result> {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof ApiFailure) || error.kind !== 'unanswered') throw error;
    throw new Error(`${error.message} The change may or may not have been made: check the audit trail.`);
  } finally {
    feed.refresh();
  }
}
