import { Api, type ApiFailure, type Credentials } from './api.ts';
import { Board } from './board.ts';
import { showSignIn } from './sign-in.ts';

/** Services that share an origin have a token each. */
const STORAGE_KEY = `muruna ${new URL('..', import.meta.url).pathname}`;

let board: Board | undefined;

/** A browser that blocks storage throws when it is accessed. The token then lasts as long as the page. */
function storage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

function leave(failure?: ApiFailure): void {
  board = undefined;
  if (failure?.kind !== 'unanswered') storage()?.removeItem(STORAGE_KEY);
  showSignIn(enter, failure);
}

async function enter(credentials: Credentials, isKept: boolean): Promise<ApiFailure | undefined> {
  const api = new Api(credentials);
  const status = await api.status().catch((failure: ApiFailure) => failure);
  if (status instanceof Error) return status;
  if (isKept) storage()?.setItem(STORAGE_KEY, JSON.stringify(credentials));
  else storage()?.removeItem(STORAGE_KEY);
  board ??= new Board(api, status, leave);
  return undefined;
}

const kept = storage()?.getItem(STORAGE_KEY);
const failure = kept ? await enter(JSON.parse(kept) as Credentials, true) : undefined;
if (board === undefined) leave(failure);
