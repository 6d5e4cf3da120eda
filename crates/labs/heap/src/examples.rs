use faultline_core::lab::ExampleKind::{Further, Reference, Story};
use faultline_core::lab::{Example, example};

pub static EXAMPLES: [Example; 24] = [
    example(Reference, "The last element must sift up", "slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4").in_the_menu(),
    example(Reference, "The same, from a left child", "slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=3"),
    example(Reference, "Delete the only element", "slots=a:1&erase=0"),
    example(Reference, "Delete the root", "slots=a:1,b:2,c:3&erase=0"),
    example(Reference, "Delete the last element", "slots=a:1,b:2,c:3,d:4&erase=3"),
    example(Reference, "Equal keys", "slots=a:1,b:2,c:2,d:4,e:5,f:2,g:3&erase=1"),
    example(Reference, "Equal keys, once more", "slots=a:1,b:2,c:2,d:4,e:5,f:2,g:3&erase=1"),
    example(Further, "Sift down two levels", "slots=a:1,b:4,c:2,d:5,e:6,f:3,g:7,h:9&erase=0"),
    example(Further, "Sift up two levels", "slots=a:1,b:5,c:2,d:6,e:9,f:3,g:12,h:7,i:8,j:10,k:11,l:4&erase=7"),
    example(Further, "Two equal children", "slots=a:1,b:2,c:2,d:3,e:4&erase=0"),
    example(Further, "Equal to the child", "slots=a:1,b:2,c:3,d:2&erase=0"),
    example(Further, "Equal to the new parent", "slots=a:1,b:3,c:2,d:4,e:5,f:3&erase=3"),
    example(Further, "Sift up to an equal key", "slots=a:2,b:4,c:2,d:5,e:6,f:2&erase=4"),
    example(Further, "A changed key sifts up to the root", "slots=a:2,b:4,c:3&ops=update:b:1"),
    example(Further, "Build: the root sifts down two levels", "slots=a:7,b:1,c:4,d:2,e:3,f:5,g:6&ops=build"),
    example(Further, "Build: a parent with one child", "slots=a:2,b:1&ops=build"),
    example(Further, "Sort a small heap", "slots=a:1,b:3,c:2,d:5,e:4&ops=sort"),
    example(
        Story,
        "The timer that fires late",
        "slots=ping:10,save:40,draw:20,sync:50,mail:60,idle:70,beep:30&ops=erase:sync,pop,pop,pop,pop&order=min",
    ),
    example(
        Story,
        "Insert five, then extract them all",
        "slots=&ops=push:a:5,push:b:8,push:c:3,push:d:6,push:e:1,pop,pop,pop,pop,pop",
    ),
    example(Story, "Change keys in place", "slots=a:2,b:4,c:3,d:7,e:5,f:6&ops=update:d:1,update:a:9,erase:c,pop"),
    example(
        Story,
        "Build a max-heap, as in CLRS",
        "slots=1:4,2:1,3:3,4:2,5:16,6:9,7:10,8:14,9:8,10:7&ops=build&order=max&base=1",
    ),
    example(
        Story,
        "Heapsort, as in CLRS",
        "slots=1:16,2:14,3:10,4:8,5:7,6:9,7:3,8:2,9:4,10:1&ops=sort&order=max&base=1",
    ),
    example(
        Story,
        "A priority queue, as in CLRS",
        "slots=1:15,2:13,3:9,4:5,5:12,6:8,7:7,8:4,9:0,10:6,11:2,12:1&ops=push:13:10,pop&order=max&base=1",
    ),
    example(
        Story,
        "Heapsort of letters, as in Sedgewick",
        "slots=1:S,2:O,3:R,4:T,5:E,6:X,7:A,8:M,9:P,10:L,11:E&ops=build,sort&order=max&base=1",
    ),
];
