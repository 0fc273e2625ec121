import type { Pool, PoolClient, QueryConfig, QueryResult } from './pg-types.ts';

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

type QueryClass = new (statement: QueryConfig, callback: (error: unknown, result: QueryResult) => void) => Query;

function queryClassOf(Client: unknown): QueryClass | undefined {
  return (Client as { Query?: QueryClass } | undefined)?.Query;
}

/** pg-native has no wire that we can write to, for a time limit or a cancel request. */
export function isNative(pool: Pool): boolean {
  return queryClassOf((pool as { Client?: unknown }).Client)?.prototype.handleDataRow === undefined;
}

/** Perhaps only a semicolon in a string, but a transaction suits either. */
const SEVERAL_STATEMENTS = /;\s*\S/;

/** Whether `limitedRead` can send it. With a `name`, pg would take the limit's preparation for the statement's. */
export function canLimit(statement: QueryConfig): boolean {
  const { text, values, name } = statement;
  if (name || 'rows' in statement || 'query_timeout' in statement) return false;
  return Boolean(values?.length) || !SEVERAL_STATEMENTS.test(text);
}

/**
 * Sends one statement under a time limit that the server enforces, in one round trip. The limit goes in front of it in
 * the same implicit transaction, and so ends with it. The server confirms the limit at once, which shows that it is there.
 */
export function limitedRead(
  client: PoolClient,
  statement: QueryConfig,
  limitMs: number,
  onConfirmed: () => void,
): Promise<QueryResult> {
  return new Promise((resolve, reject) => {
    const QueryOfPg = queryClassOf(client.constructor) as QueryClass;
    // Older versions of pg put the callback on the object that they are given.
    const query = new QueryOfPg({ ...statement }, (error, result) => (error ? reject(error) : resolve(result)));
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
