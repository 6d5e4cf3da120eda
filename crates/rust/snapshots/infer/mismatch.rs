let count: u32 = "three";
