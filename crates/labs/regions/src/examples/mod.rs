use faultline_core::lab::ExampleKind::{Further, Reference, Source, Story};
use faultline_core::lab::{Example, example};

pub static EXAMPLES: [Example; 27] = [
    example(
        Story,
        "A dangling reference",
        "regions=~x,~r,~s,~t&edges=~x:~r,~r:~s&equalities=~s:~t&demands=~x:1,~r:2,~t:3:4&forbidden=~x:3\
         &source=let+t%3B,%7B+let+x+%3D+5%3B,++let+r+%3D+%26~x+x%3B:1,++let+s+%3D+r%3B+t+%3D+s%3B:2,%7D+//+x+is+dropped:3,print%28%2At%29%3B:4",
    ),
    example(
        Story,
        "A reference that is used in time",
        "regions=~x,~r,~s&edges=~x:~r,~r:~s&demands=~x:1,~r:2,~s:3&forbidden=~x:4\
         &source=%7B+let+x+%3D+5%3B,++let+r+%3D+%26~x+x%3B:1,++let+s+%3D+r%3B:2,++print%28%2As%29%3B:3,%7D+//+x+is+dropped:4",
    ),
    example(
        Story,
        "Returning a borrow of a local",
        "regions=~x,~r,~a&edges=~x:~r,~r:~a&demands=~x:1,~r:2&universal=~a:1:2:3:end&forbidden=~x:3:end\
         &source=fn+f%3C~a%3E%28%29+-%3E+%26~a+i32+%7B,++let+x+%3D+5%3B,++let+r+%3D+%26~x+x%3B:1,++return+r%3B:2,%7D+//+x+is+dropped:3,//+back+in+the+caller:end",
    ),
    example(
        Story,
        "A loop makes a cycle",
        "regions=~x,~p,~q,~t&edges=~x:~p,~p:~t,~q:~p,~t:~q&demands=~x:1,~t:2,~q:3,~p:4&forbidden=~x:5\
         &source=let+mut+p+%3D+%26~x+x%3B:1,while+more%28%29+%7B,++let+t+%3D+p%3B+p+%3D+q%3B:2,++q+%3D+t%3B+%7D:3,print%28%2Ap%29%3B:4,drop%28x%29%3B:5",
    ),
    example(Reference, "No lifetimes", "regions="),
    example(Reference, "One lifetime on its own", "regions=a"),
    example(Reference, "Constraint on an undeclared lifetime", "regions=a&edges=a:z"),
    example(Reference, "Equality with an undeclared lifetime", "regions=a&equalities=a:z"),
    example(Reference, "Live points, and one from the caller", "regions=a&demands=a:1:2&universal=a:3"),
    example(Reference, "Equal lifetimes share their points", "regions=a,b&equalities=a:b&demands=a:1,b:2"),
    example(Reference, "A chain listed backwards", "regions=a,b,c&edges=a:b,b:c&demands=c:1").in_the_menu(),
    example(Reference, "Points flow one way", "regions=a,b&edges=a:b&demands=a:1,b:2"),
    example(Reference, "Live where it must have ended", "regions=a&demands=a:1:2&forbidden=a:1"),
    example(Reference, "A lifetime that ends in time", "regions=a&forbidden=a:1"),
    example(Reference, "A cycle", "regions=a,b&edges=a:b,b:a&demands=a:1"),
    example(
        Further,
        "A longer chain, and an equality",
        "regions=~a,~b,~c,~d,~e&edges=~a:~b,~b:~c,~c:~d&equalities=~c:~e&demands=~a:0,~b:1,~d:3&forbidden=~a:3",
    )
    .in_the_menu(),
    example(Further, "A conflict at one of two points", "regions=~a,~b&edges=~a:~b&demands=~b:1&forbidden=~a:1:2"),
    example(
        Further,
        "Two cycles, and a lifetime on its own",
        "regions=~a,~b,~c,~d,~e&edges=~a:~b,~b:~c,~c:~a,~d:~d,~d:~a&demands=~a:1,~c:2,~e:3&forbidden=~d:2,~e:1",
    ),
    example(Further, "A diamond", "regions=~a,~b,~c,~d&edges=~a:~b,~a:~c,~b:~d,~c:~d,~a:~d&demands=~b:1,~c:2,~d:3")
        .in_the_menu(),
    // rustc refuses each of these programs, and the page offers the fixes that make it compile.
    example(Source, "A vector grows while borrowed", include_str!("push-while-borrowed.txt")),
    example(Source, "Used after its block", include_str!("used-after-its-block.txt")),
    example(Source, "Two mutable borrows at once", include_str!("two-mutable-borrows.txt")),
    example(Source, "Used after both branches", include_str!("used-after-the-branches.txt")),
    example(Source, "Kept for the loop’s next round", include_str!("kept-for-the-next-round.txt")),
    example(Source, "Returning a slice of a local", include_str!("returning-a-local.txt")),
    example(Source, "A loop takes the vector", include_str!("taken-by-the-loop.txt")),
    example(Source, "'a ties a result to two strings", include_str!("tied-to-the-shorter.txt")),
];
