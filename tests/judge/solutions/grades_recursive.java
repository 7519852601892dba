// The file's name is not that of its public class Wrong { }.
package school.work;

import java.io.*;
import java.util.*;

class Helper { static String text = "public class Quoted {"; }

public final class Grading {
    static List<List<Integer>> copiers = new ArrayList<>();
    static int[] grade;

    static void visit(int student, int earned) {
        grade[student] = earned;
        for (int copier : copiers.get(student)) visit(copier, earned - 1);
    }

    public static void main(String[] arguments) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        in.nextToken();
        int top = (int) in.nval;
        grade = new int[n + 1];
        for (int i = 0; i <= n; i++) copiers.add(new ArrayList<>());
        for (int i = 1; i <= n; i++) {
            in.nextToken();
            copiers.get(in.nval == i ? 0 : (int) in.nval).add(i);
        }
        visit(0, top + 1);
        StringBuilder out = new StringBuilder();
        for (int i = 1; i <= n; i++) out.append(Math.max(1, grade[i])).append(' ');
        System.out.println(out);
    }
}
