1 | # fn main() {
2 |     let n = 1;
3 | # }

error[E0382]: borrow of moved value
