/** A binary heap of cells, lowest priority first. It is our own because the order of its ties is part of the rules. */
export class CellHeap {
  private readonly cells: number[] = [];
  private readonly priorities: number[] = [];

  get size(): number {
    return this.cells.length;
  }

  push(cell: number, priority: number): void {
    const { cells, priorities } = this;
    let place = cells.length;
    for (let parent = (place - 1) >> 1; place > 0 && priorities[parent] > priority; parent = (place - 1) >> 1) {
      cells[place] = cells[parent];
      priorities[place] = priorities[parent];
      place = parent;
    }
    cells[place] = cell;
    priorities[place] = priority;
  }

  pop(): number {
    const { cells, priorities } = this;
    const top = cells[0];
    const cell = cells.pop()!;
    const priority = priorities.pop()!;
    if (cells.length === 0) return top;
    let place = 0;
    for (let child = 1; child < cells.length; child = 2 * place + 1) {
      if (child + 1 < cells.length && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priority) break;
      cells[place] = cells[child];
      priorities[place] = priorities[child];
      place = child;
    }
    cells[place] = cell;
    priorities[place] = priority;
    return top;
  }
}
