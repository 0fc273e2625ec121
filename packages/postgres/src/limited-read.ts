import type { Pool, PoolClient, QueryResult } from './pg-types.ts';

interface Wire {
  readonly stream: { cork?(): void; uncork?(): void };
  parse(statement: { text: string }): void;
  bind(portal: { values: string[] }): void;
  execute(portal: object): void;
  flush(): void;
}

/** The methods through which pg runs a query, as it does a cursor. */
interface Query {
  requiresPreparation(): boolean;
  submit(wire: Wire): unknown;
  handleDataRow(message: unknown): void;
  handleCommandComplete(message: unknown, wire: Wire): void;
}

type QueryClass = new (text: string, values: unknown, callback: (error: unknown, result: QueryResult) => void) => Query;

function queryClassOf(Client: unknown): QueryClass | undefined {
  return (Client as { Query?: QueryClass } | undefined)?.Query;
}

/** pg-native has no wire that we can write to, for a time limit or a cancel request. */
export function isNative(pool: Pool): boolean {
  return queryClassOf((pool as { Client?: unknown }).Client)?.prototype.handleDataRow === undefined;
}

/**
 * Sends one statement under a time limit that the server enforces, in one round trip. The limit goes in front of it in
 * the same implicit transaction, and so ends with it. The server confirms the limit at once, which shows that it is there.
 */
export function limitedRead(
  client: PoolClient,
  text: string,
  values: readonly unknown[] | undefined,
  limitMs: number,
  onConfirmed: () => void,
): Promise<QueryResult> {
  return new Promise((resolve, reject) => {
    const QueryOfPg = queryClassOf(client.constructor) as QueryClass;
    const query = new QueryOfPg(text, values, (error, result) => (error ? reject(error) : resolve(result)));
    const { submit, handleDataRow, handleCommandComplete } = query;
    query.requiresPreparation = () => true;
    query.submit = (wire) => {
      wire.stream.cork?.();
      wire.parse({ text: "select set_config('statement_timeout', $1, true)" });
      wire.bind({ values: [String(limitMs)] });
      wire.execute({});
      wire.flush();
      const error = submit.call(query, wire);
      wire.stream.uncork?.();
      return error;
    };
    query.handleDataRow = () => {};
    query.handleCommandComplete = () => {
      Object.assign(query, { handleDataRow, handleCommandComplete });
      onConfirmed();
    };
    client.query(query as never);
  });
}
