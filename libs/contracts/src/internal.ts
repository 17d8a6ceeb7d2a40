import { invalid } from './errors.js';
import type { ToolcribEvent } from './events/cloud-event.js';
import type { Role } from './resources/role.js';

/** Who asked, as the gateway tells an owning service. */
export interface Caller {
  actor: string;
  /** Null for the operator. */
  org: string | null;
  role: Role;
  /** The agent that the request is confined to. */
  agent: string | null;
}

export const INTERNAL_HEADERS = {
  caller: 'toolcrib-caller',
  /** The ids of the events that a command wrote or relied on, with spaces between. */
  events: 'toolcrib-events',
  /** Present if this very call wrote one of them. */
  wrote: 'toolcrib-wrote',
} as const;

/** What services ask each other. The gateway serves none of these. */
export const INTERNAL_PATHS = {
  feed: '/internal/feed',
  streamEvents: '/internal/stream-events',
  latestEvents: '/internal/latest-events',
  resend: '/internal/resend',
} as const;

export interface FeedRequest {
  /** The last event of the page before. */
  after?: Pick<ToolcribEvent, 'time' | 'id'>;
}

export interface StreamEventsRequest {
  stream: string;
  afterVersion: number;
}

export interface LatestEventsRequest {
  streams: string[];
}

export interface EventsAnswer {
  events: ToolcribEvent[];
  /** About how many events the service holds. The feed gives it. */
  total?: number;
}

/** The agent that an inventory request is about: the key's, or the one in `?agent_id=`. */
export function agentOf({ agent }: Caller): string {
  if (agent !== null) return agent;
  const problem = { path: 'agent_id', message: 'is required, as this key belongs to no agent' };
  throw invalid([problem], 'INVALID_QUERY');
}

export function orgOf({ org }: Caller): string {
  if (org === null) throw new Error("A tenant's route was reached without an organisation.");
  return org;
}
