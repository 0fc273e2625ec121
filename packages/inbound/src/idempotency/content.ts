import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Request } from 'express';
import { type PeekRefusal, peekBody } from './peek-body.ts';
import type { Reserve } from './unread-bodies.ts';

/** A body that no parser has read yet is held in memory. */
export const MAX_UNREAD_MIB = 32;

/** `isPeeked`: the body still waits in the request's stream, and is gone if the caller leaves. */
export type Content =
  { readonly value: unknown; readonly isPeeked?: boolean } | { readonly refusal: 'hiddenBody' | PeekRefusal };

/** A file as multer or express-fileupload describes it. */
interface Upload {
  readonly originalname?: string;
  readonly name?: string;
  readonly fieldname?: string;
  readonly mimetype?: string;
  readonly buffer?: unknown;
  readonly data?: unknown;
  readonly path?: string;
  readonly tempFilePath?: string;
}

type UploadRequest = Request & { file?: Upload; files?: Record<string, Upload | Upload[]> | Upload[] | null };

const HIDDEN: Content = { refusal: 'hiddenBody' };

/** What the request carries, in a form that is the same for its retry. */
export async function contentOf(req: UploadRequest, reserve: Reserve): Promise<Content> {
  const { headers, body } = req;
  const hasBody = headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
  if (!hasBody || (req.readableEnded && !req.readableDidRead)) return { value: body };
  if (!req.readableDidRead) return req.readableFlowing || req.readableEncoding ? HIDDEN : unreadContent(req, reserve);
  if (Buffer.isBuffer(body) || typeof body === 'string') return { value: body };
  if (req.is('multipart')) return formContent(req);
  // Express 4's parsers leave `{}` for a type that they do not read.
  const isEmpty = body?.constructor === Object && Object.keys(body).length === 0;
  return body === undefined || (isEmpty && !req.is(['json', '+json', 'urlencoded'])) ? HIDDEN : { value: body };
}

async function unreadContent(req: Request, reserve: Reserve): Promise<Content> {
  const bytes = await peekBody(req, MAX_UNREAD_MIB * 1024 * 1024, reserve);
  if (typeof bytes === 'string') return { refusal: bytes };
  // Clients choose a new boundary each time they send a form.
  const boundary = /^multipart\/.*;\s*boundary="?([^";]+)/i.exec(req.get('content-type') ?? '')?.[1];
  const parts = boundary === undefined ? [bytes] : split(bytes, `--${boundary}`);
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return { value: [req.body, hash.digest('base64url')], isPeeked: true };
}

function* split(bytes: Buffer, separator: string): Generator<Buffer> {
  let start = 0;
  for (let end = bytes.indexOf(separator); end !== -1; end = bytes.indexOf(separator, start)) {
    yield bytes.subarray(start, end);
    start = end + separator.length;
  }
  yield bytes.subarray(start);
}

async function formContent({ body, file, files }: UploadRequest): Promise<Content> {
  const uploads = Object.entries<Upload | Upload[]>({ ...(files as object) }).flatMap(([field, some]) =>
    [some].flat().map((upload) => ({ field, upload })),
  );
  if (file) uploads.push({ field: '', upload: file });
  if (uploads.length === 0) {
    // For a form without files, multer leaves a body with no prototype, and express-fileupload sets `files`.
    const isWhole = files !== undefined || (body && Object.getPrototypeOf(body) === null);
    return isWhole ? { value: body } : HIDDEN;
  }
  const described: string[] = [];
  for (const { field, upload } of uploads) {
    const digest = await digestOf(upload);
    if (digest === undefined) return HIDDEN;
    described.push(
      JSON.stringify([upload.fieldname ?? field, upload.originalname ?? upload.name, upload.mimetype, digest]),
    );
  }
  // Parsers list files in the order in which their writes finished.
  return { value: [body, described.sort()] };
}

/** Undefined when the file is neither in memory nor on this machine's disk. */
async function digestOf({ buffer, data, path, tempFilePath }: Upload): Promise<string | undefined> {
  const hash = createHash('sha256');
  const [location, bytes] = [tempFilePath || path, buffer ?? data];
  if (!location) return bytes instanceof Uint8Array ? hash.update(bytes).digest('base64url') : undefined;
  try {
    for await (const chunk of createReadStream(location)) hash.update(chunk);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
  return hash.digest('base64url');
}
