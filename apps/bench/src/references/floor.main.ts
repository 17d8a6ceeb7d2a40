// Floor: what no gateway can leave out. It has no router, permissions, rate limit, metrics or log.
import { hash, randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import mongoose from 'mongoose';
import { Batcher } from '#libs/scheduling';
import { HOST } from '../places.js';

const { PORT, BODY = '', MONGODB_URI = '' } = process.env;
const db = new mongoose.mongo.MongoClient(MONGODB_URI).db('toolcrib_read');
const checks = new Batcher<null, unknown>(() =>
  db.command({ find: 'revisions', projection: { revision: 1 } }),
);
const pages = new Map<string, Buffer>();
const headers = Object.entries({
  'X-RateLimit-Limit': '100000000',
  'X-RateLimit-Remaining': '99999999',
  ETag: `"${hash('sha1', BODY, 'base64url')}"`,
  'Cache-Control': 'private, no-cache',
  'Content-Type': 'application/json; charset=utf-8',
  'Content-Length': String(Buffer.byteLength(BODY)),
}).flat();

createServer((request, response) => {
  void checks.add(null).then(() => {
    const key = hash('sha256', request.headers.authorization ?? '');
    if (!pages.has(key)) pages.set(key, Buffer.from(BODY));
    response.writeHead(200, ['X-Request-Id', randomUUID(), ...headers]).end(pages.get(key));
  });
}).listen(Number(PORT), HOST);
