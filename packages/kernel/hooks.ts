// The rare events that the engine sees to.
export declare function onKill(killer: i32, victim: i32): void;
export declare function onCrystal(slot: i32): void;
