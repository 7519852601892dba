"""A local cluster of two executor processes, on loopback."""

import os
import shutil
import sys
import tempfile

import pyspark
from pyspark.sql import SparkSession


def start(memory=1024, **settings):
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        raise SystemExit("Spark needs Java 17 or later, and there is none on the PATH")
    os.environ.update(
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_HOME=os.path.dirname(pyspark.__file__),
        SPARK_SCALA_VERSION="2.13",
        PYSPARK_PYTHON=sys.executable,
    )
    builder = SparkSession.builder.master(f"local-cluster[2,1,{memory}]")
    defaults = {
        "spark.driver.host": "127.0.0.1",
        "spark.executor.memory": f"{memory}m",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": tempfile.gettempdir(),
    }
    session = builder.config(map=defaults | settings).getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    return session
