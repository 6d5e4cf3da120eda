use crate::engine::about::ExampleKind::{Further, Reference, Story};
use crate::engine::about::{Example, example};

pub static EXAMPLES: [Example; 14] = [
    example(
        Reference,
        "The total passes the desired size",
        "survivors=1:1:20,2:2:25,3:3:10,4:4:30,5:1:1&capacity=100&ratio=50&max_threshold=15",
    ),
    example(
        Reference,
        "The total equals the desired size",
        "survivors=1:1:30,2:2:20,3:3:6&capacity=100&ratio=50&max_threshold=15",
    ),
    example(
        Reference,
        "A space of 150 bytes, to test rounding",
        "survivors=1:1:40,2:2:30,3:3:1&capacity=150&ratio=50&max_threshold=15",
    ),
    example(
        Reference,
        "More survivors than fit",
        "survivors=1:1:30,2:1:30,3:2:30,4:1:11,5:2:40&capacity=100&ratio=200&max_threshold=3",
    ),
    example(Reference, "An exact fit", "survivors=1:1:60,2:1:40,3:2:1&capacity=100&ratio=200&max_threshold=2"),
    example(
        Reference,
        "The desired size is never reached",
        "survivors=1:1:5,2:3:6&capacity=100&ratio=50&max_threshold=6",
    ),
    example(Reference, "No survivors", "survivors=&capacity=101&ratio=50&max_threshold=15"),
    example(
        Further,
        "No age is large on its own",
        "survivors=1:1:30,2:2:25,3:3:10,4:4:5&capacity=100&ratio=50&max_threshold=15",
    ),
    example(
        Further,
        "A small one fits after an overflow",
        "survivors=1:1:50,2:1:60,3:2:30,4:2:20,5:3:15&capacity=100&ratio=200&max_threshold=3",
    ),
    example(
        Further,
        "Exactly the desired size, of 150 bytes",
        "survivors=1:1:45,2:2:30,3:3:20,4:5:25&capacity=150&ratio=50&max_threshold=4",
    ),
    example(
        Further,
        "Age 0 is not counted",
        "survivors=1:0:45,2:1:30,3:2:25,4:3:10&capacity=100&ratio=50&max_threshold=15",
    ),
    example(Further, "A maximum of 0 promotes all", "survivors=1:1:20,2:2:15&capacity=100&ratio=50&max_threshold=0"),
    example(
        Story,
        "Over time: a cache is promoted too early",
        "objects=config:8:1,t1:12:1:2,c1:18:2:6,t2:10:2:2,c2:18:3:7,t3:9:3:4,c3:18:4:8,t4:14:4:4,c4:18:5:9,t5:8:5:6,c5:18:6:10,t6:11:7:8,t7:9:8:8,t8:12:9:10\
         &capacity=100&ratio=50&max_threshold=15&collections=10",
    ),
    example(
        Story,
        "Over time: a burst of new objects",
        "objects=config:10:1,pool:14:1,t1:9:2:3,t2:12:3:4,b1:30:4:6,b2:28:4:6,b3:25:4:7,t3:8:5:6,t4:12:6:8,log:9:7,t5:10:8:9\
         &capacity=100&ratio=50&max_threshold=6&collections=9",
    ),
];
