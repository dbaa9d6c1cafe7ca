import './arena-team-table.ts';
import './inspector/arena-inspector.ts';
import './log/arena-event-log.ts';
import './timeline/arena-timeline.ts';
