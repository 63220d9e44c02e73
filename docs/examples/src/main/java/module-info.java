/** Small programs that use Arak. An application on the class path needs no such file. */
module dev.arak.examples {
    requires dev.arak.solver;
}
