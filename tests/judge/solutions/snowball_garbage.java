// Right, and makes much garbage, which a JVM with a large heap leaves lying.
import java.util.*;

class Fight {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), rounds = in.nextInt();
        List<Queue<Integer>> queues = new ArrayList<>();
        for (int i = 0; i < n; i++) queues.add(new LinkedList<>(List.of(in.nextInt() - 1)));
        int[] last = new int[n];
        while (rounds-- > 0) {
            List<int[]> thrown = new ArrayList<>();
            for (int i = 0; i < n; i++) if (!queues.get(i).isEmpty()) thrown.add(new int[] {i, last[i] = queues.get(i).poll()});
            for (int[] ball : thrown) queues.get(ball[1]).add(ball[0]);
        }
        for (int target : last) System.out.print(target + 1 + " ");
    }
}
