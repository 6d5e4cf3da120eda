// A program that fills a cache now slowly and now quickly, so that the tenuring threshold moves.
// With Java 11 or later, run
//
//   java -Xmx64m -XX:+UseSerialGC "-Xlog:gc,gc+age=trace:file=gc.log" Cache.java
//
// and drop gc.log on Faultline's page.
public class Cache {
    // Storing a request here keeps the compiler from leaving it out.
    static volatile byte[] request;

    public static void main(String[] args) {
        // The rarer new entries are, the longer each one stays, and the less survives a collection.
        for (int requestsPerEntry : new int[] {400, 50, 25, 12, 50, 400}) {
            byte[][] cache = new byte[2000][];
            for (int i = 0; i < 150_000; i++) {
                request = new byte[1000];
                if (i % requestsPerEntry == 0) cache[i / requestsPerEntry % cache.length] = new byte[1000];
            }
        }
        System.out.println("Done. Now open gc.log in Faultline.");
    }
}
