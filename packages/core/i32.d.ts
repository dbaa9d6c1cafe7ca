/** A signed 32-bit integer. It marks the files that are also compiled into the kernel, where it is a type of its own. */
type i32 = number;
type I32Array = Int32Array;
