// What the kernel takes from the core package as it starts, so that each code and formula stands once.
export declare const NO_UNIT: i32;
export declare const NO_DIRECTION: i32;
export declare const FOREST: i32;
export declare const MOUNTAIN: i32;

export declare const NO_TURN: i32;
export declare const IDLE: i32;
export declare const MOVE: i32;
export declare const ATTACK: i32;

export declare const DONE: i32;
export declare const LETHAL: i32;
export declare const BLOCKED: i32;
export declare const CELL_TAKEN: i32;
export declare const TARGET_DEAD: i32;
export declare const OUT_OF_RANGE: i32;
export declare const ACTOR_DEAD: i32;

export declare const WHY_NO_ENEMY: i32;
export declare const WHY_IN_RANGE: i32;
export declare const WHY_APPROACH: i32;
export declare const WHY_SIDESTEP: i32;
export declare const WHY_FOREST: i32;

export declare function damageOf(atk: i32, def: i32): i32;
