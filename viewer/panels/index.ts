import './arena-team-table.ts';
import './timeline/arena-timeline.ts';
