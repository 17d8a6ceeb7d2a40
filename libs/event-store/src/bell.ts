import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { mongo } from 'mongoose';
import { Database } from '#libs/app-host';
import { Batcher } from '#libs/scheduling';

/**
 * How the other replicas wake the one that relays. It is a capped collection: a change stream
 * would have MongoDB look through every write of every service.
 */
@Injectable()
export class Bell implements OnModuleInit {
  private readonly rings: mongo.Collection;
  private readonly ringing = new Batcher<null, unknown>(() =>
    this.rings.insertOne({}, { writeConcern: { w: 1 } }),
  );
  private cursor?: mongo.FindCursor;

  constructor(database: Database) {
    this.rings = database.collection('bell');
  }

  async onModuleInit(): Promise<void> {
    await this.rings.db.createCollection(this.rings.collectionName, { capped: true, size: 4096 });
    // A cursor on an empty collection ends at once.
    await this.ringing.add(null);
  }

  /** A ring may be lost, so the listener polls as well. */
  ring(): void {
    this.ringing.add(null).catch(() => undefined);
  }

  /** Does nothing while it is listening, and starts afresh if that has broken off. */
  listen(onRing: () => void): void {
    if (this.cursor && !this.cursor.closed) return;
    const options = { tailable: true, awaitData: true, maxAwaitTimeMS: 1000 };
    this.cursor = this.rings.find({}, options);
    hear(this.cursor, onRing).catch(() => undefined);
  }

  async stopListening(): Promise<void> {
    await this.cursor?.close().catch(() => undefined);
  }
}

async function hear(cursor: mongo.FindCursor, onRing: () => void): Promise<void> {
  for await (const _ring of cursor) onRing();
}
