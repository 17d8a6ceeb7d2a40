import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { mongo } from 'mongoose';
import { Database } from '#libs/app-host';
import { Batcher } from '#libs/scheduling';

const BYTES = 4096;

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
    const { db, collectionName } = this.rings;
    // A restore can bring it back as a plain collection.
    await db
      .createCollection(collectionName, { capped: true, size: BYTES })
      .catch(() => db.command({ convertToCapped: collectionName, size: BYTES }));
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
    this.cursor
      .stream()
      .on('data', onRing)
      .on('error', () => undefined);
  }

  async stopListening(): Promise<void> {
    await this.cursor?.close().catch(() => undefined);
  }
}
