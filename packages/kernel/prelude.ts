// Globals for the files that the kernel shares with the core package.

export type I32Array = StaticArray<i32>;

/** Stands in for `Math`, which AssemblyScript would run in floats. */
export namespace WholeMath {
  export function imul(a: i32, b: i32): i32 {
    return a * b;
  }

  export function clz32(bits: i32): i32 {
    return clz(bits);
  }

  export function abs(value: i32): i32 {
    return max(value, -value);
  }
}
