import './arena-team-table.ts';
import './inspector/arena-inspector.ts';
import './timeline/arena-timeline.ts';
