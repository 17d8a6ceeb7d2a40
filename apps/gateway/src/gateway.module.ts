import { Module } from '@nestjs/common';
import { Owners, Receipts } from '#libs/app-host';
import { SchemaWorkers } from '#libs/tool-schema';
import { AccessStore } from './access/access-store.js';
import { AccessController } from './access/access.controller.js';
import { Identities } from './access/identities.js';
import { KeyUse } from './access/key-use.js';
import { Keys } from './access/keys.js';
import { Orgs } from './access/orgs.js';
import { AgentsController } from './agents/agents.controller.js';
import { GetAgentToolHandler } from './agents/queries/get-agent-tool.js';
import { GetAgentHandler } from './agents/queries/get-agent.js';
import { ListAgentToolsHandler } from './agents/queries/list-agent-tools.js';
import { ListAgentsHandler } from './agents/queries/list-agents.js';
import { ListLinksHandler } from './agents/queries/list-links.js';
import { CatalogController } from './catalog/catalog.controller.js';
import { Directory } from './catalog/directory.js';
import { GetCatalogToolHandler } from './catalog/queries/get-catalog-tool.js';
import { ListCatalogToolsHandler } from './catalog/queries/list-catalog-tools.js';
import { ListToolGroupsHandler } from './catalog/queries/list-tool-groups.js';
import { Forwarder } from './forwarding/forwarder.js';
import { IdempotencyKeys } from './forwarding/idempotency-keys.js';
import { Visibility } from './forwarding/visibility.js';
import { HistoryController } from './history/history.controller.js';
import { ParkedController } from './history/parked.controller.js';
import { ListEventsHandler } from './history/queries/list-events.js';
import { Landmarks } from './org-tools/landmarks.js';
import { OrgToolsController } from './org-tools/org-tools.controller.js';
import { DiffOrgToolHandler } from './org-tools/queries/diff-org-tool.js';
import { GetOrgToolHandler } from './org-tools/queries/get-org-tool.js';
import { GetVersionHandler } from './org-tools/queries/get-version.js';
import { ListOrgToolsHandler } from './org-tools/queries/list-org-tools.js';
import { ListUsageHandler } from './org-tools/queries/list-usage.js';
import { ListVersionsHandler } from './org-tools/queries/list-versions.js';
import { Pages } from './pages/pages.js';
import { Cursors } from './paging/cursors.js';
import { Pager } from './paging/pager.js';
import { Pipeline } from './pipeline/pipeline.js';
import { RateLimits } from './pipeline/rate-limits.js';
import { Freshness } from './reading/freshness.js';
import { Reads } from './reading/reads.js';
import { Holdings } from './toolset/holdings.js';
import { CheckCallHandler } from './toolset/queries/check-call.js';
import { GetToolsetHandler } from './toolset/queries/get-toolset.js';
import { ToolsetController } from './toolset/toolset.controller.js';

const QUERY_HANDLERS = [
  GetAgentToolHandler,
  GetAgentHandler,
  ListAgentToolsHandler,
  ListAgentsHandler,
  ListLinksHandler,
  GetCatalogToolHandler,
  ListCatalogToolsHandler,
  ListToolGroupsHandler,
  ListEventsHandler,
  DiffOrgToolHandler,
  GetOrgToolHandler,
  GetVersionHandler,
  ListOrgToolsHandler,
  ListUsageHandler,
  ListVersionsHandler,
  CheckCallHandler,
  GetToolsetHandler,
];

@Module({
  controllers: [
    AccessController,
    AgentsController,
    CatalogController,
    HistoryController,
    ParkedController,
    OrgToolsController,
    ToolsetController,
  ],
  providers: [
    Owners,
    Receipts,
    SchemaWorkers,
    AccessStore,
    Identities,
    KeyUse,
    Keys,
    Orgs,
    Directory,
    Forwarder,
    IdempotencyKeys,
    Visibility,
    Landmarks,
    Pages,
    Cursors,
    Pager,
    Pipeline,
    RateLimits,
    Freshness,
    Reads,
    Holdings,
    ...QUERY_HANDLERS,
  ],
})
export class GatewayModule {}
