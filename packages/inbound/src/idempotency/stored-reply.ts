import type { OutgoingHttpHeaders } from 'node:http';
import { promisify } from 'node:util';
import { brotliDecompress, unzip } from 'node:zlib';
import { REPLAYED_HEADER } from '@muruna/core';
import type { Request, Response } from 'express';
import { sendProblem } from '../errors/problem.ts';
import { FINAL_ADVICE, isFailure, markFinal } from './final-failure.ts';

const FORMAT_VERSION = 1;

export interface StoredReply {
  readonly status: number;
  readonly headers: OutgoingHttpHeaders;
  readonly body: Buffer;
  /** Why the body is missing, if it is. The record still stands, so the request does not run again. */
  readonly lost?: 'oversized' | 'unfinished' | undefined;
  /** The handler failed after an unrepeatable write. `lost` is set too, because 0.2.0 reads only that. */
  readonly isRolledBack?: boolean;
}

const LOSSES = {
  oversized: 'its reply was too large to keep',
  unfinished: 'its reply was never finished',
  rolledBack: 'it failed. Some of its work may have been done',
  abandoned: 'the process that was running it stopped answering',
};

/** A problem as 0.1.0 stored it, up to the end of a detail that does not say what to do. */
const PROBLEM_WITHOUT_ADVICE =
  /^\{"type":[^}]{0,200}"detail":"(?:A service that this request needs|The request (?:could not be completed|was stopped))[^".]*\.(?=","code":)/;

const DECODERS: Record<string, ((bytes: Buffer) => Promise<Buffer>) | undefined> = {
  gzip: promisify(unzip),
  deflate: promisify(unzip),
  br: promisify(brotliDecompress),
};

/** One line of JSON, then the body's bytes. */
export function encodeReply({ body, ...head }: StoredReply): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify({ version: FORMAT_VERSION, ...head })}\n`), body]);
}

export const FAILED_AFTER_WRITE: Buffer = encodeReply({
  status: 500,
  headers: {},
  body: Buffer.alloc(0),
  lost: 'unfinished',
  isRolledBack: true,
});

function decodeReply(bytes: Buffer): StoredReply {
  const end = bytes.indexOf('\n');
  const { version, ...head } = JSON.parse(bytes.subarray(0, end).toString());
  if (version !== FORMAT_VERSION) throw new Error(`A stored reply has format ${version}; a newer release wrote it.`);
  return { ...head, body: bytes.subarray(end + 1) };
}

function withAdvice(reply: StoredReply): StoredReply {
  if (reply.status < 500 || reply.headers['content-type'] !== 'application/problem+json') return reply;
  const text = reply.body.toString('latin1').replace(PROBLEM_WITHOUT_ADVICE, `$& ${FINAL_ADVICE}`);
  return { ...reply, body: Buffer.from(text, 'latin1') };
}

export function sendLostReply(res: Response, loss: keyof typeof LOSSES): void {
  res.setHeader(REPLAYED_HEADER, 'true');
  markFinal(res);
  const detail = `This request began and will not run again, but ${LOSSES[loss]}. ${FINAL_ADVICE}`;
  sendProblem(res, { status: 500, code: 'IDEMPOTENT_REPLY_LOST', detail });
}

export async function replayReply(req: Request, res: Response, bytes: Buffer): Promise<void> {
  const { status, headers, body, lost, isRolledBack } = withAdvice(decodeReply(bytes));
  if (lost !== undefined) return sendLostReply(res, isRolledBack ? 'rolledBack' : lost);
  res.setHeader(REPLAYED_HEADER, 'true');
  // Compression mounted after this middleware chose its encoding for the first request, not for this one.
  const encoding = String(headers['content-encoding']);
  const decode = req.acceptsEncodings(encoding) ? undefined : DECODERS[encoding];
  const payload = decode === undefined ? body : await decode(body);
  for (const [name, value] of Object.entries(headers)) {
    if (value !== undefined && !(decode && name === 'content-encoding')) res.setHeader(name, value);
  }
  if (isFailure(status)) markFinal(res);
  res.statusCode = status;
  res.end(payload);
}
