use faultline_core::lab::ExampleKind::{Further, Reference, Story};
use faultline_core::lab::{Example, example};

/// The programs come first. In the workloads, the new objects of each collection fill an Eden of 12 MB. An id says what the object is: r for a
/// request, c for an entry of a cache, b for part of a burst, k for one that is kept by mistake, and db for a connection.
pub static EXAMPLES: [Example; 24] = [
    example(
        Story,
        "Finding the threshold",
        "script=cache = new Cache(20)\n\
         gc\n\
         user = new User\n\
         user.name = new Name\n\
         temp = new Request(40)\n\
         temp = null\n\
         gc\n\
         gc\n\
         cache.latest = user\
         &eden=100&capacity=60&ratio=50&max_threshold=15",
    ),
    example(
        Story,
        "Requests fill Eden",
        "script=server = new Server(20)\n\
         repeat 6 {\n\
         \x20 request = new Request(30)\n\
         \x20 request.body = new Body\n\
         }\
         &eden=100&capacity=60&ratio=50&max_threshold=15",
    ),
    example(
        Further,
        "An old object points at a young one",
        "script=list = new List\n\
         list.head = new Node\n\
         gc; gc\n\
         list.tail = list.head\n\
         list.tail.next = new Node\n\
         gc\n\
         last = list.tail.next\n\
         last.next = new Node\
         &eden=100&capacity=60&ratio=50&max_threshold=1",
    )
    .in_the_menu(),
    example(
        Further,
        "Two pointers to one object",
        "script=ours = new Cart\n\
         theirs = ours\n\
         gc\n\
         ours.item = new Book\n\
         book = theirs.item\n\
         book.cover = new Image\
         &eden=100&capacity=60&ratio=50&max_threshold=1",
    )
    .in_the_menu(),
    example(
        Story,
        "A dead old object keeps young ones alive",
        "script=cache = new Cache(20)\n\
         user = new User\n\
         gc; gc\n\
         cache.entry = new Entry\n\
         cache = null\n\
         gc\n\
         full gc\
         &eden=100&capacity=60&ratio=50&max_threshold=1",
    ),
    example(
        Story,
        "Mark and sweep: a list loses its tail",
        "script=list = new Node\n\
         list.next = new Node\n\
         list.next.next = new Node\n\
         other = new Node\n\
         list.next = null\n\
         gc\
         &eden=100&capacity=60&ratio=50&max_threshold=15&collector=mark-sweep",
    ),
    example(
        Story,
        "Copying: a tree, level by level",
        "script=temp = new Junk\n\
         tree = new Tree\n\
         tree.left = new Tree\n\
         tree.left.left = new Tree\n\
         tree.right = new Tree\n\
         tree.right.up = tree\n\
         temp = null\n\
         gc\
         &eden=100&capacity=60&ratio=50&max_threshold=15&collector=copying",
    ),
    example(
        Story,
        "Counting leaks a cycle",
        "script=a = new Node\n\
         b = new Node\n\
         a.next = b\n\
         b.next = a\n\
         c = new Node\n\
         a = null; b = null; c = null\n\
         gc\
         &eden=100&capacity=60&ratio=50&max_threshold=15&collector=counting&beside=mark-sweep",
    ),
    example(
        Story,
        "A cache (c) is promoted too early",
        "objects=db:1800000:1,r1:4400000:1:1,r2:2200000:1:2,r3:3600000:1:1,r4:5400000:2:2,c1:1800000:2:6,\
         r5:4800000:2:2,c2:1800000:3:7,r6:4200000:3:3,r7:6000000:3:3,r8:5600000:4:4,r9:4600000:4:4,c3:1800000:4:8,\
         r10:4000000:5:5,c4:1800000:5:9,r11:6200000:5:5,c5:1800000:6:10,r12:5000000:6:6,r13:5200000:6:6,\
         r14:4400000:7:7,r15:5800000:7:7,c6:1800000:7:11,r16:6400000:8:8,r17:5600000:8:8\
         &capacity=10000000&ratio=50&max_threshold=15&collections=8&timing=hotspot",
    ),
    example(
        Story,
        "Requests (r) that die young",
        "objects=db:1800000:1,r1:4400000:1:1,r2:1800000:1:2,r3:4000000:1:1,r4:5400000:2:2,r5:1600000:2:4,\
         r6:5000000:2:2,r7:5000000:3:3,r8:1600000:3:4,r9:5400000:3:3,r10:2000000:4:6,r11:4600000:4:4,\
         r12:5400000:4:4,r13:6200000:5:5,r14:5800000:5:5,r15:2800000:6:7,r16:4200000:6:6,r17:5000000:6:6,\
         r18:5600000:7:7,r19:6400000:7:7\
         &capacity=10000000&ratio=50&max_threshold=4&collections=7&timing=hotspot",
    ),
    example(
        Story,
        "A burst (b) that overflows",
        "objects=db:2000000:1,r1:5200000:1:1,r2:4800000:1:1,r3:2400000:2:3,r4:5000000:2:2,r5:4600000:2:2,\
         b1:3200000:3:5,b2:3000000:3:5,b3:3000000:3:4,b4:2800000:3:4,r6:2400000:4:5,r7:9600000:4:4,r8:2400000:5:6,\
         r9:5200000:5:5,r10:4400000:5:5,r11:5800000:6:6,r12:6200000:6:6\
         &capacity=10000000&ratio=50&max_threshold=15&collections=6&timing=hotspot",
    ),
    example(
        Story,
        "A leak (k) fills the old generation",
        "objects=k1:2800000:1,r1:4400000:1:1,r2:4800000:1:1,r3:5200000:2:2,k2:2800000:2,r4:4000000:2:2,\
         k3:2800000:3,r5:4400000:3:3,r6:4800000:3:3,r7:5200000:4:4,k4:2800000:4,r8:4000000:4:4,k5:2800000:5,\
         r9:4400000:5:5,r10:4800000:5:5,r11:5200000:6:6,k6:2800000:6,r12:4000000:6:6,k7:2800000:7,r13:4400000:7:7,\
         r14:4800000:7:7,r15:5200000:8:8,k8:2800000:8,r16:4000000:8:8,k9:2800000:9,r17:4400000:9:9,r18:4800000:9:9\
         &capacity=10000000&ratio=50&max_threshold=15&collections=9&timing=hotspot",
    ),
    example(
        Reference,
        "The total passes the desired size",
        "survivors=1:1:20,2:2:25,3:3:10,4:4:30,5:1:1&capacity=100&ratio=50&max_threshold=15",
    )
    .in_the_menu(),
    example(
        Reference,
        "The total equals the desired size",
        "survivors=1:1:30,2:2:20,3:3:6&capacity=100&ratio=50&max_threshold=15",
    )
    .in_the_menu(),
    example(
        Reference,
        "A space of 150 bytes, to test rounding",
        "survivors=1:1:40,2:2:30,3:3:1&capacity=150&ratio=50&max_threshold=15",
    ),
    example(
        Reference,
        "More survivors than fit",
        "survivors=1:1:30,2:1:30,3:2:30,4:1:11,5:2:40&capacity=100&ratio=200&max_threshold=3",
    )
    .in_the_menu(),
    example(Reference, "An exact fit", "survivors=1:1:60,2:1:40,3:2:1&capacity=100&ratio=200&max_threshold=2"),
    example(
        Reference,
        "The desired size is never reached",
        "survivors=1:1:5,2:3:6&capacity=100&ratio=50&max_threshold=6",
    )
    .in_the_menu(),
    example(Reference, "No survivors", "survivors=&capacity=101&ratio=50&max_threshold=15"),
    example(
        Further,
        "No age is large on its own",
        "survivors=1:1:30,2:2:25,3:3:10,4:4:5&capacity=100&ratio=50&max_threshold=15",
    )
    .in_the_menu(),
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
];
