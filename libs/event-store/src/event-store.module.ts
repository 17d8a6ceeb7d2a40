import { Module, type DynamicModule } from '@nestjs/common';
import { Receipts } from '#libs/app-host';
import { topicOf, type Owner } from '#libs/contracts';
import { Bell } from './bell.js';
import { Commits } from './commits.js';
import { EventStore } from './event-store.js';
import { FeedController } from './feed.controller.js';
import { Outbox } from './outbox.js';
import { Relay, TOPIC } from './relay.js';
import { Writer } from './writer.js';

@Module({
  controllers: [FeedController],
  providers: [Commits, Receipts, Writer, Outbox, Bell, Relay, EventStore],
  exports: [EventStore],
})
export class EventStoreModule {
  static of(owner: Owner): DynamicModule {
    return { module: EventStoreModule, providers: [{ provide: TOPIC, useValue: topicOf(owner) }] };
  }
}
