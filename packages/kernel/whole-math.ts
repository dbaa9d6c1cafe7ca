/** Stands in for `Math` in the files shared with the core package, which AssemblyScript would run in floats. */
export namespace WholeMath {
  export function imul(a: i32, b: i32): i32 {
    return a * b;
  }

  export function abs(value: i32): i32 {
    return max(value, -value);
  }
}
