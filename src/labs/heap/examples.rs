use crate::engine::about::ExampleKind::{Further, Reference, Story};
use crate::engine::about::{Example, example};

pub static EXAMPLES: [Example; 17] = [
    example(Reference, "The last element must sift up", "slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4"),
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
    example(
        Story,
        "The timer that fires late",
        "slots=ping:10,save:40,draw:20,sync:50,mail:60,idle:70,beep:30&ops=erase:sync,pop,pop,pop,pop",
    ),
    example(
        Story,
        "Insert five, then extract them all",
        "slots=&ops=push:a:5,push:b:8,push:c:3,push:d:6,push:e:1,pop,pop,pop,pop,pop",
    ),
    example(Story, "Change keys in place", "slots=a:2,b:4,c:3,d:7,e:5,f:6&ops=update:d:1,update:a:9,erase:c,pop"),
];
