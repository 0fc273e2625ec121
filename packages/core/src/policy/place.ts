/** The parts of a call that a fault can be confined to. A part is undefined where the call has none. */
export interface Place {
  /** A method and path, a policy's key, or a statement. */
  readonly endpoint: string | undefined;
  /** One URL with one body. Undefined when all calls to the endpoint are the same. */
  readonly item: string | undefined;
  /** The client of the request that made the call. A job has none. */
  readonly caller?: string | undefined;
  /** Set for a retry of the application's own work, which may turn to something other than what failed. */
  readonly retry?: 'retry' | undefined;
  /** The replica that the attempt goes to, or the origin that an `anyOrigin` call names. */
  readonly origin?: string | undefined;
}

export type Part = keyof Place;

/** What a call is for. */
export interface CallTarget extends Place {
  /** The code named the endpoint. Any other name comes from a path or a key, and may hold a secret. */
  readonly isNamed: boolean;
  /** Another name for the endpoint in `endpointModes`. It is the one that 0.2.0 shows and stores. */
  readonly shortName?: string;
}

/** The target of a call that names none. */
export const WHOLE_DEPENDENCY: CallTarget = { endpoint: undefined, item: undefined, isNamed: false };

/** Which calls one breaker covers, from a single item to the whole dependency. */
export interface Width {
  readonly kind: 'dependency' | 'endpoint' | 'item' | 'caller' | 'replica' | 'origin';
  /** The parts in which its calls differ. It stays closed while the failures are confined to one value of a part. */
  readonly across: readonly Part[];
  /** For breakers that are made at their first failure: names the one that covers `place`, if any does. */
  keyOf?(place: Place): string | undefined;
}

export const DEPENDENCY: Width = { kind: 'dependency', across: ['endpoint', 'item', 'caller', 'retry'] };
export const ENDPOINT: Width = { kind: 'endpoint', across: ['item', 'caller', 'retry'] };

/** Its failures are judged against those of its peers, and no other breaker opens on those of one replica. */
export const REPLICA: Width = { kind: 'replica', across: [] };

/** For an `anyOrigin` client it takes the dependency's place. No breaker counts the failures of two origins. */
export const ORIGIN: Width = { kind: 'origin', across: ['item', 'caller'] };

/** Narrowest first. They share a table, so no two widths may make the same key. */
export const MADE_ON_FAILURE: readonly Required<Width>[] = [
  { kind: 'caller', across: [], keyOf: ({ caller, item }) => caller && item && `\n${caller}\n${item}` },
  { kind: 'item', across: ['caller'], keyOf: ({ item }) => item },
  {
    kind: 'caller',
    across: ['item'],
    keyOf: ({ caller, endpoint }) => caller && endpoint && `\n${caller} ${endpoint}`,
  },
  { kind: 'caller', across: ['endpoint', 'item'], keyOf: ({ caller }) => caller && `\n${caller}` },
];
